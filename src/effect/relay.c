#include "effect/relay.h"

#include "effect/outline.h"
#include "effect/source.h"

#include <string.h>

/* Of the 124 numbers that llvmpipe passes between the stages, those that a surface leaves. */
enum { ROOM = 88 };

typedef struct {
    Span keyword, type, name;
    int count; /* of its numbers; 0 if it cannot be relayed */
} Uniform;

static Uniform read_uniform(const char *code, Span statement) {
    static const char *const types[] = {"float", "vec2", "vec3", "vec4"};
    Uniform uniform = {.keyword = token_at(code, statement.start)};
    uniform.type = token_at(code, uniform.keyword.end);
    uniform.name = token_at(code, uniform.type.end);
    bool is_lone =
        token_is(code, uniform.keyword, "uniform") && token_is(code, token_at(code, uniform.name.end), ";");
    for (size_t i = 0; is_lone && i < COUNT_OF(types); i++)
        if (token_is(code, uniform.type, types[i]))
            uniform.count = (int)i + 1;
    return uniform;
}

typedef struct {
    Strings names;
    Text declarations, assignments; /* for the vertex shader */
} Relayed;

static char *receive(const char *fragment, Relayed *relayed) {
    char *code = string_copy(fragment);
    Outline outline = outline_scan(fragment);
    int room = ROOM;
    ARRAY_EACH (const Span, statement, outline.uniforms) {
        Uniform uniform = read_uniform(fragment, *statement);
        if (uniform.count == 0 || uniform.count > room)
            continue;
        room -= uniform.count;
        memcpy(code + uniform.keyword.start, "flat in", uniform.keyword.end - uniform.keyword.start);
        char *type = token_text(fragment, uniform.type), *name = token_text(fragment, uniform.name);
        text_printf(&relayed->declarations, "uniform %s " RELAY_PREFIX "%s;\nflat out %s %s;\n", type, name,
                    type, name);
        text_printf(&relayed->assignments, "%s = " RELAY_PREFIX "%s;\n", name, name);
        strings_push(&relayed->names, name);
        free(type);
    }
    outline_free(&outline);
    return code;
}

/* The outputs take the place of the vertex shader's own uniforms, and are filled before its main() runs. */
static char *send(const char *vertex, const Relayed *relayed) {
    char *code = string_copy(vertex);
    Outline outline = outline_scan(vertex);
    ARRAY_EACH (const Span, statement, outline.uniforms) {
        char *name = token_text(vertex, read_uniform(vertex, *statement).name);
        if (strings_contain(&relayed->names, name))
            source_blank(code, statement->start, statement->end);
        free(name);
    }
    outline_free(&outline);
    int version_length = (int)strcspn(code, "\n");
    char *sender = string_format("%.*s\n%s"
                                 "void glint_own_main();\n"
                                 "void main() {\n%sglint_own_main();\n}\n"
                                 "#define main glint_own_main%s",
                                 version_length, code, text_string(&relayed->declarations),
                                 text_string(&relayed->assignments), code + version_length);
    free(code);
    return sender;
}

Relay relay_uniforms(const char *vertex, const char *fragment) {
    Relayed relayed = {0};
    Relay relay = {.fragment = receive(fragment, &relayed)};
    relay.vertex = send(vertex, &relayed);
    text_free(&relayed.assignments);
    text_free(&relayed.declarations);
    strings_free(&relayed.names);
    return relay;
}
