// A plain texture, for a material whose own program the driver refuses.
#include "vertex.glsl"

VARYING vec2 v_uv;

#ifdef VERTEX
void main() {
  v_uv = a_uv0;
  emit_vertex(fetch_vertex());
}
#else
uniform sampler2D u_texture;

void main() { out_color = vec4(texture(u_texture, v_uv).rgb, 1.0); }
#endif
