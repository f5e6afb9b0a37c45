/* Commands as a user would type them; glint is on PATH. Results last until the test ends. */
#pragma once

#include "support/test.h"

typedef struct {
    int status;
    const char *out, *err;
} Run;

Run run_command(const char *command);
/* Returns standard output without its last newline, and fails the test unless the status is 0. */
const char *run_well(const char *command);
/* The command must end with this status, say `message`, and leave every file as it was. */
void check_refused(int status, const char *message, const char *command);

#define RUN(...) run_command(FORMAT(__VA_ARGS__))
#define SH(...) run_well(FORMAT(__VA_ARGS__))
#define SH_NUMBER(...) strtod(SH(__VA_ARGS__), NULL)
#define CHECK_REFUSED(status, message, ...) check_refused(status, message, FORMAT(__VA_ARGS__))
