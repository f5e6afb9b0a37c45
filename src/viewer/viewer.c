#include "viewer/viewer.h"
bool viewer_run(const Options *options, Error *error) {
    (void)options;
    return error_set(error, "no window");
}
