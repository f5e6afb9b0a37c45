#include "viewer/panel.h"

#include "effect/value.h"
#include "viewer/commands.h"
#include "viewer/controls.h"

#include <math.h>
#include <stdio.h>

static const float header_height = 48, hint_height = 56, footer_height = 44, heading_height = 34,
                   reset_width = 22;
static const float label_share = 0.38F;

/* How to set it from the command line. The caller frees. */
static char *command_for(const Viewer *viewer, const Row *row) {
    const Param *param = row->dial.param;
    if (row->kind != ROW_SCENE)
        return row->kind == ROW_EXPORT
                   ? string_copy(exporter_option(&viewer->exporter, (ExportParam)row->index))
                   : string_format("--%s", param->name);
    char *value = value_format(param, &row->value);
    char *command = string_format("--set %s=%s", param->name, value);
    free(value);
    return command;
}

static const char *meaning_of(const Row *row) {
    return row->dial.param->description ? row->dial.param->description : row->dial.param->label;
}

static void show_heading(Ui *ui, Box box, const char *title) {
    cut_top(&box, 10);
    box = box_inset(box, MARGIN, 0);
    widget_label(ui, box, FONT_STRONG, INK_TEXT, ALIGN_LEFT, title);
    cut_left(&box, im_measure(FONT_STRONG, title, 0).x + 10);
    im_fill(box_centered(box, box.width, 1), INK_LINE, 0);
}

static Gesture show_row(Viewer *viewer, const Row *row, Box box, bool is_selected) {
    Ui *ui = &viewer->ui;
    if (is_selected) {
        im_fill(box, INK_SELECTED_ROW, 0);
        im_fill((Box){box.x, box.y, 3, box.height}, INK_ACCENT, 0);
    }
    box = box_inset(box, MARGIN, (ROW_HEIGHT - FIELD_HEIGHT) / 2);
    Box label = cut_left(&box, roundf(box.width * label_share));
    Gesture gesture = control_show(viewer, row, box, is_selected ? viewer->selection.component : -1);
    if (row->is_tuned && widget_icon_button(ui, cut_right(&label, reset_width), ICON_RESET, INK_ACCENT,
                                            "Back to the preset's value (Delete)"))
        gesture.kind = GESTURE_RESET;

    ImTouch touch = im_touch("label", label, false);
    widget_label(ui, label, FONT_BODY,
                 row->is_tuned ? INK_ACCENT
                 : is_selected ? INK_TEXT
                               : INK_LABEL,
                 ALIGN_LEFT, row->dial.param->label);
    if (touch.is_clicked)
        gesture.kind = GESTURE_SELECT;
    if (touch.is_hovered) {
        char *command = command_for(viewer, row);
        widget_tooltip(ui, label, meaning_of(row), command);
        free(command);
    }
    return gesture;
}

static void carry_out(Viewer *viewer, const Row *row, const Gesture *gesture) {
    row_select(viewer, row, gesture->component);
    switch (gesture->kind) {
    case GESTURE_SET: row_set(viewer, row, &gesture->value); break;
    case GESTURE_TYPE: row_begin_typing(viewer, row); break;
    case GESTURE_TYPED: row_set_text(viewer, row, viewer->ui.entry.text); break;
    case GESTURE_RESET: row_reset(viewer, row); break;
    case GESTURE_DROP:
        row_set_text(viewer, row, viewer->dropped);
        string_assign(&viewer->dropped, NULL);
        break;
    default: break;
    }
}

/* Returns the row that the gesture is for, or NULL. */
static const Row *show_rows(Viewer *viewer, const Rows *rows, Box area, Gesture *gesture) {
    const Row *touched = NULL;
    Point start = im_begin_scroll("rows", area);
    Box rest = {start.x, start.y + 6, area.width, 0};
    const char *group = "";
    for (size_t i = 0; i < rows->list.count; i++) {
        const Row *row = &rows->list.items[i];
        if (!string_equal(group, row->dial.param->group))
            show_heading(&viewer->ui, cut_top(&rest, heading_height), row->dial.param->group);
        group = row->dial.param->group;
        Box box = cut_top(&rest, control_height(row) + ROW_HEIGHT - FIELD_HEIGHT);
        if (i == rows->selected && viewer->selection.needs_showing)
            im_scroll_to(box_inset(box, 0, viewer->selection.name ? -heading_height : -area.height / 2));
        if (i != rows->selected && (box.y > area.y + area.height || box.y + box.height < area.y))
            continue;
        im_push_id(group);
        im_push_id(row->dial.param->name);
        Gesture made = show_row(viewer, row, box, i == rows->selected);
        im_pop_id();
        im_pop_id();
        if (made.kind != GESTURE_NONE && gesture->kind != GESTURE_TYPED) {
            *gesture = made;
            touched = row;
        }
    }
    viewer->selection.needs_showing = false;
    im_end_scroll(rest.y - start.y + MARGIN);
    return touched;
}

static Command *show_header(Viewer *viewer, Box box) {
    static const struct {
        const char *label, *tip;
        Command *command;
    } buttons[] = {
        {"Keys", "Every key and mouse gesture (F1)", command_help},
        {"Save", "Save the scene as a preset (Ctrl+S)", command_save},
        {"Open", "Open an image, model, effect or preset (Ctrl+O)", command_open},
        {"Recover", "Bring back tuning that was not saved (Ctrl+R)", command_recover},
    };
    Command *clicked = NULL;
    im_fill(cut_bottom(&box, 1), INK_LINE, 0);
    box = box_inset(box, MARGIN, 11);
    for (size_t i = 0; i < COUNT_OF(buttons) - (viewer->session.recovery.waiting.count == 0); i++) {
        Box button = cut_right(&box, roundf(im_measure(FONT_BODY, buttons[i].label, 0).x) + 16);
        clicked = widget_button(&viewer->ui, button, buttons[i].label, buttons[i].tip, false)
                      ? buttons[i].command
                      : clicked;
        cut_right(&box, 4);
    }
    widget_icon(ICON_GLINT, box_center(cut_left(&box, 16)), INK_ACCENT);
    cut_left(&box, 6);
    if (box.width > im_measure(FONT_STRONG, "glint", 0).x)
        widget_label(&viewer->ui, box, FONT_STRONG, INK_TEXT, ALIGN_LEFT, "glint");
    return clicked;
}

/* The tooltip of the selected row, for those who use no mouse. */
static void show_hint(Viewer *viewer, Box box, const Row *row) {
    Ui *ui = &viewer->ui;
    im_fill(cut_top(&box, 1), INK_LINE, 0);
    box = box_inset(box, MARGIN, 4);
    char *command = command_for(viewer, row);
    widget_label(ui, cut_top(&box, 18), FONT_SMALL, INK_LABEL, ALIGN_LEFT, command);
    if (im_measure(FONT_SMALL, meaning_of(row), box.width).y <= box.height)
        widget_paragraph(ui, box, FONT_SMALL, INK_FAINT, meaning_of(row));
    else
        widget_label(ui, cut_top(&box, 16), FONT_SMALL, INK_FAINT, ALIGN_LEFT, meaning_of(row));
    free(command);
}

static bool show_export(Viewer *viewer, Box box) {
    const Exporter *exporter = &viewer->exporter;
    char label[64];
    box = box_inset(box, MARGIN, 8);
    if (!exporter_is_running(exporter)) {
        snprintf(label, sizeof label, "Export %s",
                 exporter->params.items[EXPORT_FORMAT]
                     .choices.items[(int)exporter->values[EXPORT_FORMAT].numbers[0]]);
        return widget_button(&viewer->ui, box, label,
                             "Bake one loop; the settings are at the end of the list (Ctrl+E)", true);
    }
    bool is_cancelled = widget_button(&viewer->ui, cut_right(&box, 70), "Cancel", NULL, false);
    cut_right(&box, 6);
    snprintf(label, sizeof label, "Exporting %.0f%%", exporter->progress * 100);
    im_fill(box, INK_FIELD, ROUNDING);
    im_fill((Box){box.x, box.y, fmaxf(box.width * exporter->progress, 2 * ROUNDING), box.height},
            INK_ACCENT_DIM, ROUNDING);
    widget_label(&viewer->ui, box, FONT_BODY, INK_TEXT, ALIGN_CENTER, label);
    return is_cancelled;
}

void panel_show(Viewer *viewer) {
    Box box = viewer->panel;
    Rows rows = rows_list(viewer);
    im_fill(cut_left(&box, 1), INK_LINE, 0);
    Command *command = show_header(viewer, cut_top(&box, header_height));
    if (show_export(viewer, cut_bottom(&box, footer_height)))
        command = command_export;
    show_hint(viewer, cut_bottom(&box, hint_height), &rows.list.items[rows.selected]);

    Gesture gesture = {0};
    const Row *touched = show_rows(viewer, &rows, box, &gesture);
    if (touched)
        carry_out(viewer, touched, &gesture);
    rows_free(&rows);
    if (command)
        command(viewer, (Press){0});
}
