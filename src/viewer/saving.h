/* Where the viewer's files go. */
#pragma once

#include "viewer/session.h"

/* With no `path`: to the effect's own file, the opened one, or else a new one. The scene's preset is then
 * that file. Another effect or subject that it held can be recovered. */
bool saving_save(Session *session, const char *path, Error *error);
/* "hero-shine.png", or "hero-shine-2.png" if that is taken. The caller frees. */
char *saving_new_name(const Session *session, const char *extension);
