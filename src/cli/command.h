/* The inverse of options_parse(): a scene as the command that makes it. */
#pragma once

#include "scene/scene.h"

/* Appends the arguments that name the scene and its tuned values. */
void command_add_scene(Strings *words, const Scene *scene);
/* Takes ownership of `value`. */
void command_add_option(Strings *words, const char *option, char *value);
/* One line for a POSIX shell. The caller frees. */
char *command_quote(const Strings *words);
