/* All that the viewer knows. Keys and widgets change it; each frame is drawn from it. */
#pragma once

#include "cli/options.h"
#include "viewer/exporter.h"
#include "viewer/painter.h"
#include "viewer/widgets.h"

typedef struct {
    double time;
    bool is_paused, is_held;
    int speed_index;
} Playhead;

typedef enum { ROW_PICKER, ROW_SCENE, ROW_EXPORT } RowKind;

/* The row that the keys act on. It goes by name, so that it outlasts a reload. */
typedef struct {
    RowKind kind;
    char *name; /* NULL for the effect's first parameter */
    int component;
    bool needs_showing;
} Selection;

typedef enum { BROWSE_NOTHING, BROWSE_TO_OPEN, BROWSE_FOR_TEXTURE, BROWSE_TO_SAVE } BrowsePurpose;

typedef struct {
    BrowsePurpose purpose;
    char *folder;
    Strings names; /* those of folders end in a slash */
    int selected;  /* among the names that match what is typed, or -1 */
    bool needs_showing;
    uint64_t typed_hash;
} Browser;

typedef struct {
    char *text; /* or NULL */
    bool is_error;
    double until;
} Notice;

typedef struct {
    const Options *options;
    Window window;
    Painter painter;
    Ui ui;
    Session session;
    Exporter exporter;
    Playhead playhead;
    Selection selection;
    Browser browser;
    Notice notice;
    char *fault;          /* why the files on disk are not what is on show, or NULL */
    char *dropped;        /* a file that awaits a slot to land in, for one frame */
    EventKind last_event; /* moves aside */
    Box view, panel, timeline;
    bool is_panel_hidden, is_help_shown, is_bare;
    double frame_seconds; /* the work of a frame, smoothed */
} Viewer;

static inline Scene *viewer_scene(const Viewer *viewer) {
    return viewer->session.document.scene;
}

Camera viewer_camera(const Viewer *viewer);
/* What a screenshot would take: the playhead, and the size. */
ShotDesc viewer_shot(const Viewer *viewer);

PRINTF_LIKE(2) void viewer_say(Viewer *viewer, const char *format, ...);
/* Shows the error unless `ok`, which it returns. */
bool viewer_check(Viewer *viewer, bool ok, const Error *error);
/* The same, for a change of scene: success also ends a fault. */
bool viewer_check_opened(Viewer *viewer, bool ok, const Error *error);
