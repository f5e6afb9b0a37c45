/* The clock, signals and the terminal. */
#pragma once

#include "base/error.h"

/* Seconds from an arbitrary moment; never steps back. */
double system_seconds(void);
bool system_stderr_is_terminal(void);

/* From here on Ctrl+C and its kin only raise a flag, so that a job can clean up, and a closed pipe or a
 * file-size limit is a failed write. */
void system_catch_signals(void);
bool system_is_interrupted(void);
/* If a signal was caught, ends the process by it, as the shell expects. */
void system_exit_if_interrupted(void);

/* Where glint keeps what must outlast it, made if need be. NULL on error; the caller frees. */
char *system_state_folder(Error *error);
/* Local time and this process's number, as "20270102-153000-4242". The caller frees. */
char *system_session_stamp(void);
