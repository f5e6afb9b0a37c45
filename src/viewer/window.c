#include "viewer/window.h"

#include <ctype.h>
#include <math.h>

enum {
    USUAL_WIDTH = 1280,
    USUAL_HEIGHT = 720,
    LEAST_WIDTH = 480,
    LEAST_HEIGHT = 320,
    USUAL_REFRESH_RATE = 60
};

static void queue(GLFWwindow *handle, Event event) {
    Window *window = glfwGetWindowUserPointer(handle);
    event.modifiers &= GLFW_MOD_SHIFT | GLFW_MOD_CONTROL;
    bool follows_move = window->events.count > window->events_taken &&
                        window->events.items[window->events.count - 1].kind == EVENT_MOVE;
    window->events.count -= event.kind == EVENT_MOVE && follows_move;
    ARRAY_PUSH(window->events, event);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    /* GLFW names keys by their place on a US keyboard; Ctrl+Z belongs on the key that says Z. */
    const char *printed = key == GLFW_KEY_UNKNOWN ? NULL : glfwGetKeyName(key, scancode);
    bool keeps_place =
        (key >= '0' && key <= '9') || key >= GLFW_KEY_ESCAPE; /* the digit row and the keypad */
    if (printed && !keeps_place && (islower((unsigned char)printed[0]) || ispunct((unsigned char)printed[0])))
        key = toupper((unsigned char)printed[0]);
    queue(handle, (Event){EVENT_KEY, key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : key, action,
                          .modifiers = modifiers});
}

static void on_character(GLFWwindow *handle, unsigned code_point) {
    queue(handle, (Event){EVENT_CHARACTER, .code = (int)code_point});
}

static void on_move(GLFWwindow *handle, double x, double y) {
    const Window *window = glfwGetWindowUserPointer(handle);
    int width = 0;
    glfwGetWindowSize(handle, &width, NULL);
    double to_logical = (double)window->width / MAX(width, 1) / window->scale;
    queue(handle, (Event){EVENT_MOVE, .place = {(float)(x * to_logical), (float)(y * to_logical)}});
}

static void on_cross(GLFWwindow *handle, int has_entered) {
    bool is_dragging = false;
    for (int button = 0; button < IM_BUTTON_COUNT; button++)
        is_dragging |= glfwGetMouseButton(handle, button) == GLFW_PRESS;
    if (!has_entered && !is_dragging)
        queue(handle, (Event){EVENT_MOVE, .place = {-1, -1}});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    if (button < IM_BUTTON_COUNT)
        queue(handle, (Event){EVENT_BUTTON, button, action, .modifiers = modifiers});
}

static void on_wheel(GLFWwindow *handle, double across, double up) {
    (void)across;
    queue(handle, (Event){EVENT_WHEEL, .wheel = (float)up});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    for (int i = 0; i < count; i++)
        queue(handle, (Event){EVENT_DROP, .path = string_copy(paths[i])});
}

static void on_damage(GLFWwindow *handle) {
    ((Window *)glfwGetWindowUserPointer(handle))->needs_repaint = true;
}

static void measure(Window *window) {
    int width = 0, height = 0;
    float scale = 1;
    glfwGetFramebufferSize(window->handle, &width, &height);
    glfwGetWindowContentScale(window->handle, &scale, NULL);
    scale = fmaxf(roundf(scale * 4) / 4, 1);
    window->needs_repaint |= width != window->width || height != window->height || scale != window->scale;
    window->width = width;
    window->height = height;
    window->scale = scale;
}

static bool explain(const char *what, Error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return error_set(error,
                     "cannot open a window: %s (%s).\nWithout a display, use --shot FILE.png, --record FILE "
                     "or --sheet FILE.png.",
                     what, cause ? cause : "no reason given");
}

bool window_open(Window *window, int width, int height, Error *error) {
    if (!glfwInit())
        return explain("there is no display", error);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);

    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, width == 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "glint");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "glint");
    window->handle =
        glfwCreateWindow(width > 0 ? MAX(width, LEAST_WIDTH) : USUAL_WIDTH,
                         width > 0 ? MAX(height, LEAST_HEIGHT) : USUAL_HEIGHT, "glint", NULL, NULL);
    if (!window->handle)
        return explain("the display offers no OpenGL ES 3.0", error);
    glfwSetWindowSizeLimits(window->handle, LEAST_WIDTH, LEAST_HEIGHT, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowUserPointer(window->handle, window);
    glfwSetKeyCallback(window->handle, on_key);
    glfwSetCharCallback(window->handle, on_character);
    glfwSetCursorPosCallback(window->handle, on_move);
    glfwSetCursorEnterCallback(window->handle, on_cross);
    glfwSetMouseButtonCallback(window->handle, on_button);
    glfwSetScrollCallback(window->handle, on_wheel);
    glfwSetDropCallback(window->handle, on_drop);
    glfwSetWindowRefreshCallback(window->handle, on_damage);
    glfwMakeContextCurrent(window->handle);
    glfwSwapInterval(1);
    measure(window);
    return gpu_load(glfwGetProcAddress, error);
}

void window_close(Window *window) {
    while (window_peek_event(window))
        free(window_take_event(window).path);
    free(window->events.items);
    free(window->title);
    glfwTerminate();
    *window = (Window){0};
}

void window_wait(Window *window, double seconds) {
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    measure(window);
}

const Event *window_peek_event(const Window *window) {
    return window->events_taken < window->events.count ? &window->events.items[window->events_taken] : NULL;
}

Event window_take_event(Window *window) {
    Event event = window->events.items[window->events_taken++];
    if (window->events_taken == window->events.count)
        window->events_taken = window->events.count = 0;
    return event;
}

bool window_is_visible(const Window *window) {
    return window->width > 0 && window->height > 0 && !glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED) &&
           glfwGetWindowAttrib(window->handle, GLFW_VISIBLE);
}

/* The monitor that holds the window's top left corner. */
static GLFWmonitor *monitor_of(const Window *window) {
    int count = 0, x = 0, y = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    glfwGetWindowPos(window->handle, &x, &y);
    for (int i = 0; i < count; i++) {
        int left = 0, top = 0, width = 0, height = 0;
        glfwGetMonitorWorkarea(monitors[i], &left, &top, &width, &height);
        if (x >= left && x < left + width && y >= top && y < top + height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

double window_refresh_seconds(const Window *window) {
    GLFWmonitor *monitor = monitor_of(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return 1.0 / MAX(mode ? mode->refreshRate : 0, USUAL_REFRESH_RATE);
}

void window_set_title(Window *window, const char *title) {
    if (!string_equal(window->title, title))
        glfwSetWindowTitle(window->handle, title);
    string_assign(&window->title, title);
}

void window_toggle_full_screen(Window *window) {
    int *place = window->windowed;
    GLFWmonitor *monitor = monitor_of(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (glfwGetWindowMonitor(window->handle)) {
        glfwSetWindowMonitor(window->handle, NULL, place[0], place[1], place[2], place[3], 0);
    } else if (mode) {
        glfwGetWindowPos(window->handle, &place[0], &place[1]);
        glfwGetWindowSize(window->handle, &place[2], &place[3]);
        glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
    }
}
