#include "scene/compose.h"

#include "base/file.h"
#include "base/names.h"
#include "effect/value.h"
#include "scene/catalog.h"
#include "scene/preset.h"

#include <string.h>

/* What is shown when no effect is named; the names stand in files, like everything about an effect. */
#define OPENING_FOR_IMAGES BUILTIN_PREFIX "presets/image.ini"
#define OPENING_FOR_OTHERS BUILTIN_PREFIX "presets/model.ini"

bool scene_apply_settings(Scene *scene, const Recipe *recipe, Strictness strictness, Error *error) {
    ARRAY_EACH (const Setting, setting, recipe->settings) {
        int index = scene_find(scene, setting->name, error);
        bool ok = index >= 0 && scene_set(scene, (size_t)index, setting->value, error);
        if (!ok && !(strictness & COMPOSE_LENIENT_SETTINGS)) {
            error->is_wrong_call = true;
            return false;
        }
    }
    return true;
}

static bool apply_preset(Scene *scene, const Recipe *preset, Strictness strictness, Error *error) {
    ARRAY_EACH (const Setting, setting, preset->settings) {
        int index = scene_find(scene, setting->name, error);
        bool is_texture = index >= 0 && scene_param(scene, (size_t)index)->type->kind == PARAM_TEXTURE;
        char *text =
            is_texture ? preset_locate(scene->preset_path, setting->value) : string_copy(setting->value);
        bool ok = index >= 0 && scene_set(scene, (size_t)index, text, error);
        free(text);
        if (ok)
            continue;
        if (index < 0 && !preset->effect)
            error_append(error, " (the preset names no effect, so it is %s)", scene->effect->name);
        else if (index < 0 && !string_equal(preset->effect, scene->effect_path))
            error_append(error, " (the preset was made for %s)", path_name(preset->effect));
        error->is_wrong_call = false;
        error_prepend(error, "%s:%d: ", scene->preset_path, setting->line);
        if (!(strictness & COMPOSE_LENIENT_PRESET))
            return false;
        text_printf(&scene->warnings, "passed over %s\n", error->message);
    }
    if (preset->model)
        string_assign(&scene->model, preset->model);
    string_assign(&scene->image, preset->image);
    return true;
}

/* A built-in preset gives up all that suited its own subject. A user's preset keeps what the user chose,
 * but not the maps or the camera of a built-in model. */
static void drop_presets_subject(Scene *scene, bool replaces_model, bool replaces_picture) {
    for (size_t i = 0; i < scene->count; i++) {
        const Param *param = scene_param(scene, i);
        const char *map = scene->values[i].path;
        bool is_camera =
            i == scene_stage_index(scene, CAMERA_POSITION) || i == scene_stage_index(scene, CAMERA_TARGET);
        bool is_ours = path_is_builtin(scene->preset_path) || (map && path_is_builtin(map)) ||
                       (is_camera && replaces_model && path_is_builtin(scene->model));
        if (param->role == TEXTURE_MAIN && replaces_picture)
            value_free(&scene->values[i]);
        else if (is_ours && scene_belongs_to_subject(scene, i))
            value_assign(&scene->values[i], &param->initial);
    }
    string_assign(&scene->image, NULL);
}

static bool apply_subject(Scene *scene, const Recipe *recipe, Error *error) {
    if (!recipe->model && !recipe->image)
        return true;
    char *model = catalog_find_model(recipe->model ? recipe->model : MODEL_SPRITE, error);
    if (!model)
        return false;
    /* A look keeps its own subject's maps when that subject is asked for; "original" is the bare defaults. */
    bool is_unchanged = !recipe->image && file_is_same(model, scene->model) &&
                        !names_match(scene->named.preset, PRESET_ORIGINAL);
    if (!is_unchanged)
        drop_presets_subject(scene, !string_equal(model, scene->model),
                             recipe->image || (scene_is_sprite(scene) && strcmp(model, MODEL_SPRITE) != 0));
    if (recipe->image)
        string_assign(&scene->image, recipe->image);
    scene->named.model = recipe->model ? catalog_reference(model) : NULL;
    scene->named.image = string_copy(recipe->image);
    free(scene->model);
    scene->model = model;
    return true;
}

static char *choose_effect(const Recipe *recipe, const Recipe *preset, Error *error) {
    if (recipe->effect)
        return catalog_find_effect(recipe->effect, error);
    if (preset->effect)
        return string_copy(preset->effect);
    bool is_image = recipe->image && (!recipe->model || names_match(recipe->model, MODEL_SPRITE));
    Recipe opening = {0};
    preset_read(is_image ? OPENING_FOR_IMAGES : OPENING_FOR_OTHERS, &opening, error);
    char *path = string_copy(opening.effect);
    recipe_free(&opening);
    return path;
}

static Scene *open_effect(const Recipe *recipe, const Recipe *preset, Strings *files, Error *error) {
    char *path = choose_effect(recipe, preset, error);
    Effect *effect = path ? effect_load(path, files, error) : NULL;
    if (!effect) {
        free(path);
        return NULL;
    }
    Scene *scene = scene_create(effect);
    scene->effect_path = path;
    scene->named.effect = recipe->effect || !preset->effect ? catalog_reference(path) : NULL;
    return scene;
}

/* A preset file has been read already, since it may name the effect; a built-in one depends on the effect. */
static bool open_preset(Scene *scene, const char *reference, Recipe *preset, Strictness strictness,
                        Error *error) {
    scene->preset_path = catalog_find_preset(scene->effect_path, reference, error);
    if (!scene->preset_path)
        return false;
    scene->preset_stamp = file_stamp(scene->preset_path);
    scene->named.preset = catalog_reference(scene->preset_path);
    bool is_unread = !catalog_is_path(reference) && file_exists(scene->preset_path);
    return (!is_unread || preset_read(scene->preset_path, preset, error)) &&
           apply_preset(scene, preset, strictness, error);
}

Scene *scene_compose(const Recipe *recipe, Strictness strictness, Strings *files, Error *error) {
    const char *preset_reference = recipe->preset ? recipe->preset : PRESET_DEFAULT;
    bool is_file = catalog_is_path(preset_reference);
    if (is_file)
        strings_intern(files, preset_reference);

    Recipe preset = {0};
    bool ok = !is_file || preset_read(preset_reference, &preset, error);
    Scene *scene = ok ? open_effect(recipe, &preset, files, error) : NULL;
    ok = scene && open_preset(scene, preset_reference, &preset, strictness, error) &&
         apply_subject(scene, recipe, error);
    recipe_free(&preset);
    for (size_t i = 0; ok && i < scene->count; i++)
        value_assign(&scene->preset_values[i], &scene->values[i]);
    if (ok && scene_apply_settings(scene, recipe, strictness, error))
        return scene;
    scene_free(scene);
    return NULL;
}

Scene *scene_sketch(const Recipe *recipe, Strictness strictness, Error *error) {
    Strings files = {0};
    Scene *scene = scene_compose(recipe, strictness, &files, error);
    strings_free(&files);
    return scene;
}
