precision highp float;

uniform sampler2D picture;

in vec2 uv;
in vec4 color;

out vec4 pixel;

void main() {
    pixel = color * texture(picture, uv);
}
