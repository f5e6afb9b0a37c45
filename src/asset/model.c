#include "asset/model.h"

#include <cglm/struct.h>

void model_make_sprite(Model *model, int cells) {
    *model = (Model){0};
    Geometry *geometry = &model->geometry;
    uint32_t side = (uint32_t)cells + 1;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side, row = i / side;
        vec2s uv = {{(float)column / (float)cells, (float)row / (float)cells}};
        ARRAY_PUSH(geometry->vertices,
                   (Vertex){{{uv.x - 0.5F, uv.y - 0.5F, 0}}, GLMS_ZUP, GLMS_XUP, 1, uv, {1, 1, 1, 1}});
        const uint32_t corners[] = {i, i + 1, i + side + 1, i, i + side + 1, i + side};
        for (size_t corner = 0; corner < COUNT_OF(corners) && column + 1 < side && row + 1 < side; corner++)
            ARRAY_PUSH(geometry->indices, corners[corner]);
    }
    model->bounds = bounds_of(geometry);
    ARRAY_PUSH(model->materials,
               (Material){{255, 255, 255, 255}, NO_PICTURE, NO_PICTURE, .is_double_sided = true});
    ARRAY_PUSH(model->parts, (Part){.index_count = (uint32_t)geometry->indices.count});
}

void model_free(Model *model) {
    geometry_free(&model->geometry);
    ARRAY_EACH (Picture, picture, model->pictures) {
        text_free(&picture->path);
        text_free(&picture->bytes);
    }
    free(model->pictures.items);
    free(model->materials.items);
    free(model->parts.items);
    strings_free(&model->files);
    text_free(&model->warnings);
    *model = (Model){0};
}
