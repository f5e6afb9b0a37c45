#include "viewer/overlays.h"

#include "viewer/actions.h"

#include <math.h>

static const float padding = 12;

static Box card_for(Box view, const char *text) {
    Point size = im_measure(FONT_BODY, text, fminf(view.width - 2 * (MARGIN + padding), 720));
    return box_centered(view, ceilf(size.x) + 2 * padding + 1, size.y + 2 * padding);
}

static void show_fault(Viewer *viewer) {
    static const char title[] = "Showing the last good version";
    const float title_height = 24;
    Box view = box_inset(viewer->view, MARGIN, MARGIN);
    Box card = cut_top(&view, im_measure(FONT_BODY, viewer->fault, view.width - 2 * padding).y +
                                  title_height + 2 * padding);
    widget_card(card, INK_ERROR);
    card = box_inset(card, padding, padding);
    widget_paragraph(&viewer->ui, cut_top(&card, title_height), FONT_STRONG, INK_ERROR, title);
    widget_paragraph(&viewer->ui, card, FONT_BODY, INK_TEXT, viewer->fault);
}

void overlay_show_messages(Viewer *viewer) {
    const Notice *notice = &viewer->notice;
    if (viewer->fault)
        show_fault(viewer);
    if (notice->text) {
        Box card = card_for(viewer->view, notice->text);
        card.y = viewer->view.y + viewer->view.height - card.height - MARGIN;
        widget_card(card, notice->is_error ? INK_ERROR : INK_ACCENT_DIM);
        widget_paragraph(&viewer->ui, box_inset(card, padding, padding), FONT_BODY, INK_TEXT, notice->text);
    }
}

void overlay_show_help(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    size_t line_count = action_count;
    for (size_t i = 0; i < action_count; i++)
        line_count += actions[i].heading != NULL;
    Box box = widget_begin_dialog(ui, 760, 620);
    if (im_touch("anywhere", (Box){0, 0, ui->input.width, ui->input.height}, false).is_clicked)
        viewer->is_help_shown = false;

    /* Two columns, the second from the first heading past half way. */
    float line_height = floorf(box.height / ((float)line_count / 2 + 3));
    Font font = line_height < 20 ? FONT_SMALL : FONT_BODY;
    Box column = cut_left(&box, box.width / 2);
    size_t lines_shown = 0;
    for (const Action *action = actions; action < actions + action_count; action++, lines_shown++) {
        if (action->heading && lines_shown >= line_count / 2 && column.x < box.x)
            column = box;
        if (action->heading) {
            widget_label(ui, cut_top(&column, line_height), FONT_STRONG, INK_TEXT, ALIGN_LEFT,
                         action->heading);
            lines_shown++;
        }
        Box line = cut_top(&column, line_height);
        widget_label(ui, cut_left(&line, 104), font, INK_ACCENT, ALIGN_LEFT, action->label);
        widget_label(ui, line, font, INK_LABEL, ALIGN_LEFT, action->help);
    }
    im_end_layer();
}
