#include "viewer/browser.h"

#include "base/file.h"
#include "base/path.h"
#include "viewer/rows.h"
#include "viewer/saving.h"

#include <math.h>
#include <string.h>

static const char *const titles[] = {
    [BROWSE_TO_OPEN] = "Open an image, model, effect or preset",
    [BROWSE_FOR_TEXTURE] = "Choose a texture",
    [BROWSE_TO_SAVE] = "Save the preset as",
};

static bool is_wanted(BrowsePurpose purpose, const char *name) {
    return purpose == BROWSE_TO_OPEN ||
           path_has_extension(name, purpose == BROWSE_TO_SAVE ? ".ini" : IMAGE_EXTENSIONS);
}

static void enter_folder(Viewer *viewer, const char *folder) {
    Browser *browser = &viewer->browser;
    char *inside = path_join(folder, "x"), *absolute = path_absolute(inside);
    free(browser->folder);
    browser->folder = path_folder(absolute);
    free(absolute);
    free(inside);

    Strings all = folder_list(browser->folder);
    strings_free(&browser->names);
    strings_intern(&browser->names, "../");
    for (int wants_folders = 1; wants_folders >= 0; wants_folders--) {
        for (size_t i = 0; i < all.count; i++) {
            char *path = path_join(browser->folder, all.items[i]);
            if (file_is_folder(path) == wants_folders && (wants_folders || is_wanted(browser->purpose, path)))
                strings_push(&browser->names, string_format("%s%s", all.items[i], wants_folders ? "/" : ""));
            free(path);
        }
    }
    strings_free(&all);
    browser->selected = -1;
    entry_open(&viewer->ui.entry, "");
}

void browser_open(Viewer *viewer, BrowsePurpose purpose) {
    viewer->browser.purpose = purpose;
    enter_folder(viewer, viewer->browser.folder ? viewer->browser.folder : ".");
}

void browser_close(Viewer *viewer) {
    viewer->browser.purpose = BROWSE_NOTHING;
    viewer->ui.entry.is_open = false;
}

void browser_move(Browser *browser, int direction) {
    browser->selected = MAX(browser->selected + direction, -1);
    browser->needs_showing = true;
}

static void save_as(Viewer *viewer, const char *chosen, bool was_listed) {
    char *path = path_has_extension(chosen, ".ini") ? string_copy(chosen) : string_format("%s.ini", chosen);
    Error error;
    if (file_exists(path) && !was_listed)
        viewer_check(viewer, error_set(&error, "%s exists; pick it from the list to replace it", path),
                     &error);
    else if (viewer_check(viewer, saving_save(&viewer->session, path, &error), &error))
        viewer_say(viewer, "Saved %s", path);
    free(path);
}

static void deliver(Viewer *viewer, const char *path, bool was_listed) {
    BrowsePurpose purpose = viewer->browser.purpose;
    Error error;
    browser_close(viewer);
    if (purpose == BROWSE_TO_SAVE) {
        save_as(viewer, path, was_listed);
    } else if (purpose == BROWSE_TO_OPEN) {
        viewer_check_opened(viewer, session_open_file(&viewer->session, path, &error), &error);
    } else {
        Rows rows = rows_list(viewer);
        row_set_text(viewer, &rows.list.items[rows.selected], path);
        rows_free(&rows);
    }
}

/* `listed` is the name picked from the list, or NULL; `best` is the first that matches what is typed. */
static void choose(Viewer *viewer, const char *listed, const char *best) {
    const Browser *browser = &viewer->browser;
    char *path = path_join(browser->folder, listed ? listed : viewer->ui.entry.text);
    if (!file_exists(path) && best && browser->purpose != BROWSE_TO_SAVE) {
        free(path);
        path = path_join(browser->folder, best);
    }
    if (file_is_folder(path))
        enter_folder(viewer, path);
    else
        deliver(viewer, path, listed != NULL);
    free(path);
}

/* Returns the name that was clicked, or NULL. */
static const char *show_names(Viewer *viewer, Box area, const Strings *names) {
    Browser *browser = &viewer->browser;
    const char *clicked = NULL;
    Point start = im_begin_scroll("names", area);
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        Box line = {start.x, start.y + ROW_HEIGHT * (float)i, area.width - 12, ROW_HEIGHT};
        if ((int)i == browser->selected && browser->needs_showing)
            im_scroll_to(line);
        if (line.y > area.y + area.height || line.y + line.height < area.y)
            continue;
        ImTouch touch = im_touch(name, line, false);
        if (touch.is_hovered || (int)i == browser->selected)
            im_fill(line, (int)i == browser->selected ? INK_FIELD_FILLED : INK_FIELD_HOVERED, ROUNDING);
        Box icon = cut_left(&line, 30);
        if (strchr(name, '/'))
            widget_icon(ICON_FOLDER, box_center(icon), INK_ACCENT_DIM);
        widget_label(&viewer->ui, line, FONT_BODY, INK_TEXT, ALIGN_LEFT, name);
        clicked = touch.is_clicked ? name : clicked;
    }
    browser->needs_showing = false;
    im_end_scroll(ROW_HEIGHT * (float)names->count);
    return clicked;
}

/* The list borrows its strings. */
static Strings matching_names(Browser *browser, const char *typed) {
    Strings names = {0};
    for (size_t i = 0; i < browser->names.count; i++)
        if (strcasestr(browser->names.items[i], typed))
            strings_push(&names, browser->names.items[i]);
    uint64_t typed_hash = hash_bytes(0, typed, strlen(typed));
    browser->selected = typed_hash == browser->typed_hash ? MIN(browser->selected, (int)names.count - 1) : -1;
    browser->typed_hash = typed_hash;
    return names;
}

void browser_show(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Browser *browser = &viewer->browser;
    Box box = widget_begin_dialog(ui, 560, 480);
    Box title = cut_top(&box, 26);
    bool is_cancelled = widget_button(ui, cut_right(&title, 70), "Cancel", NULL, false);
    widget_label(ui, title, FONT_STRONG, INK_TEXT, ALIGN_LEFT, titles[browser->purpose]);
    widget_label(ui, cut_top(&box, 28), FONT_SMALL, INK_FAINT, ALIGN_LEFT, browser->folder);
    ImEdit state = widget_entry(ui, cut_top(&box, ROW_HEIGHT));
    cut_top(&box, 8);
    widget_label(ui, cut_bottom(&box, 22), FONT_SMALL, INK_FAINT, ALIGN_LEFT,
                 "Type a name or a path. Up and Down pick, Enter takes it, Esc cancels.");

    Strings names = matching_names(browser, ui->entry.text);
    const char *listed = show_names(viewer, box, &names);
    im_end_layer();
    if (state == IM_EDIT_ENTERED && browser->selected >= 0)
        listed = names.items[browser->selected];
    if (is_cancelled)
        browser_close(viewer);
    else if (listed || state == IM_EDIT_ENTERED)
        choose(viewer, listed, names.count > 0 ? names.items[0] : NULL);
    else if (!ui->entry.is_open &&
             !ui->input.buttons[GLFW_MOUSE_BUTTON_LEFT]) /* a click elsewhere took the keyboard */
        entry_reopen(&ui->entry);
    free(names.items);
}

void browser_free(Browser *browser) {
    strings_free(&browser->names);
    free(browser->folder);
}
