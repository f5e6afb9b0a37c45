#include "gpu/texture.h"

GLuint texture_create(const Image *levels, int level_count) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, level_count, GL_RGBA8, levels[0].width, levels[0].height);
    for (int i = 0; i < level_count; i++)
        glTexSubImage2D(GL_TEXTURE_2D, i, 0, 0, levels[i].width, levels[i].height, GL_RGBA, GL_UNSIGNED_BYTE,
                        levels[i].pixels);
    return texture;
}

void texture_bind(GLuint texture, int unit, Sampling sampling) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, sampling.minify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampling.magnify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, sampling.wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, sampling.wrap);
}

void texture_free(GLuint texture) {
    if (texture)
        glDeleteTextures(1, &texture);
}
