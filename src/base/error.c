#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define FORMAT_AT(error, offset, format)                                                              \
    do {                                                                                              \
        va_list arguments;                                                                            \
        va_start(arguments, format);                                                                  \
        vsnprintf((error)->message + (offset), sizeof(error)->message - (offset), format, arguments); \
        va_end(arguments);                                                                            \
    } while (0)

bool error_set(Error *error, const char *format, ...) {
    FORMAT_AT(error, 0, format);
    error->is_wrong_call = false;
    return false;
}

bool error_wrong_call(Error *error, const char *format, ...) {
    FORMAT_AT(error, 0, format);
    error->is_wrong_call = true;
    return false;
}

bool error_prepend(Error *error, const char *format, ...) {
    Error cause = *error;
    FORMAT_AT(error, 0, format);
    return error_append(error, "%s", cause.message);
}

bool error_append(Error *error, const char *format, ...) {
    size_t length = strlen(error->message);
    FORMAT_AT(error, length, format);
    return false;
}
