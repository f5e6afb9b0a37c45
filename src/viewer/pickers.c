#include "viewer/pickers.h"

#include "base/file.h"
#include "effect/hints.h"
#include "scene/catalog.h"
#include "viewer/tuning.h"

/* Among the models: what they stand for is not a model's name. */
#define PRESETS_SUBJECT "from the preset"

static const Declared declarations[PICKER_COUNT] = {
    [PICK_EFFECT] = {"", "effect", "int", "\"Keys 1 to 9 pick one too; each keeps its values\""},
    [PICK_MODEL] = {"", "model", "int",
                    "\"The subject; drop an image or a model on the window to use your own\""},
    [PICK_PRESET] = {"", "preset", "int", "\"A look to start from; original has the article's own values\""},
};

typedef struct {
    Strings references;
    size_t current;
} Offer;

static const char *own_subject(const Session *session) {
    const Recipe *own = &session->own_subject;
    return own->model && catalog_is_path(own->model) ? own->model : own->image;
}

static Offer offer_effects(const Session *session) {
    Offer offer = {0};
    ARRAY_EACH (const Desk, desk, session->desks) {
        if (file_is_same(desk->effect, session->document.scene->effect_path))
            offer.current = offer.references.count;
        strings_push(&offer.references, string_copy(desk->effect));
    }
    char *shown = catalog_reference(session->document.scene->effect_path);
    if (strings_contain(&offer.references, shown))
        offer.current = strings_intern(&offer.references, shown);
    free(shown);
    return offer;
}

static Offer offer_models(const Session *session) {
    const Scene *scene = session->document.scene;
    Offer offer = {0};
    Strings builtin = catalog_models();
    strings_intern(&offer.references, PRESETS_SUBJECT);
    for (size_t i = 0; i < builtin.count; i++)
        strings_intern(&offer.references, builtin.items[i]);
    strings_free(&builtin);
    if (scene->named.model && !catalog_is_path(scene->named.model))
        offer.current = strings_intern(&offer.references, scene->named.model);
    const char *own = own_subject(session);
    size_t own_index = own ? strings_intern(&offer.references, own) : 0;
    if (own && (string_equal(own, scene->image) || string_equal(own, scene->model)))
        offer.current = own_index;
    return offer;
}

static Offer offer_presets(const Session *session) {
    const Scene *scene = session->document.scene;
    Offer offer = {catalog_presets(scene->effect_path), 0};
    if (session->opened_preset)
        strings_intern(&offer.references, session->opened_preset);
    offer.current = strings_intern(&offer.references, scene->named.preset);
    return offer;
}

static Offer offer_of(const Viewer *viewer, Picker picker) {
    return (picker == PICK_EFFECT  ? offer_effects
            : picker == PICK_MODEL ? offer_models
                                   : offer_presets)(&viewer->session);
}

void pickers_declare(const Viewer *viewer, Params *params) {
    for (Picker picker = 0; picker < PICKER_COUNT; picker++) {
        hints_declare(params, &declarations[picker]);
        Param *param = &params->items[params->count - 1];
        Offer offer = offer_of(viewer, picker);
        for (size_t i = 0; i < offer.references.count; i++)
            strings_push(&param->choices, string_copy(path_name(offer.references.items[i])));
        param->initial.numbers[0] = (double)offer.current;
        strings_free(&offer.references);
    }
}

static bool pick(Session *session, Picker picker, const char *reference, Error *error) {
    if (picker == PICK_EFFECT)
        return session_pick_effect(session, reference, error);
    if (picker == PICK_PRESET)
        return session_pick_preset(session, reference, error);
    if (string_equal(reference, own_subject(session)))
        return session_pick_subject(session, session->own_subject.model, session->own_subject.image, error);
    return session_pick_subject(session, string_equal(reference, PRESETS_SUBJECT) ? NULL : reference, NULL,
                                error);
}

void picker_pick(Viewer *viewer, Picker picker, size_t choice) {
    Offer offer = offer_of(viewer, picker);
    Error error;
    bool is_new =
        choice != offer.current || picker == PICK_PRESET; /* picking the preset again resets to it */
    if (choice < offer.references.count && is_new &&
        viewer_check_opened(viewer, pick(&viewer->session, picker, offer.references.items[choice], &error),
                            &error) &&
        picker == PICK_EFFECT && viewer->selection.kind == ROW_SCENE) {
        string_assign(&viewer->selection.name, NULL);
        viewer->selection.needs_showing = true;
    }
    strings_free(&offer.references);
}

void picker_step(Viewer *viewer, Picker picker, int direction) {
    Offer offer = offer_of(viewer, picker);
    picker_pick(viewer, picker, index_beside(offer.current, direction, offer.references.count));
    strings_free(&offer.references);
}
