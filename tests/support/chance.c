#include "support/chance.h"

#include <string.h>

size_t chance_below(Chance *chance, size_t limit) {
    chance->state = chance->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(chance->state >> 32) % limit;
}

char *chance_mangle(Chance *chance, const char *text) {
    static const char *const oddities[] = {"",   "\"", "(",  ")",   ",",  ";",    "=",    "#",
                                           "\n", "\r", "\\", "/*",  "//", "[",    "]",    "{",
                                           "}",  "|",  "%s", "nan", "-",  "1e99", "\xff", " "};
    char *mangled = string_copy(text);
    for (size_t edits = 1 + chance_below(chance, 3); edits > 0; edits--) {
        size_t length = strlen(mangled), at = chance_below(chance, length + 1),
               from = chance_below(chance, length + 1);
        size_t dropped = chance_below(chance, MIN(length - at, 6) + 1);
        const char *put = chance_below(chance, 3) > 0 ? CHANCE_PICK(chance, oddities) : mangled + from;
        char *next = string_format("%.*s%.12s%s", (int)at, mangled, put, mangled + at + dropped);
        free(mangled);
        mangled = next;
    }
    return mangled;
}
