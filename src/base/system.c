#include "base/system.h"

#include "base/file.h"
#include "base/path.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static atomic_int caught_signal;

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool system_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

static void note_signal(int number) {
    caught_signal = number;
}

void system_catch_signals(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* under nohup it stays ignored */
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool system_is_interrupted(void) {
    return caught_signal != 0;
}

void system_exit_if_interrupted(void) {
    if (caught_signal != 0) {
        signal(caught_signal, SIG_DFL);
        raise(caught_signal);
    }
}

char *system_state_folder(Error *error) {
    const char *chosen = getenv("XDG_STATE_HOME");
    char *folder =
        chosen && chosen[0] == '/' ? path_join(chosen, "glint/") : path_join(".", "~/.local/state/glint/");
    bool ok = folder[0] == '/' || error_set(error, "HOME is not set");
    for (char *slash = strchr(folder + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = folder_create(folder, error);
        *slash = slash[1] ? '/' : '\0';
    }
    if (!ok)
        string_assign(&folder, NULL);
    return folder;
}

char *system_session_stamp(void) {
    char moment[32];
    struct tm local;
    time_t now = time(NULL);
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", localtime_r(&now, &local));
    return string_format("%s-%ld", moment, (long)getpid());
}
