// The edges of triangles, as lines of one colour.
#include "vertex.glsl"

#ifdef VERTEX
// Lines get no polygon offset, so they are drawn a little nearer along the ray, which moves no pixel.
void main() {
  emit_vertex(fetch_vertex());
  if (u_eye.w > 0.0) {
    gl_Position.z -= 0.01;
  } else {
    gl_Position = u_clip_from_offset * vec4((v_position - u_eye.xyz) * 0.995, 1.0);
  }
}
#else
uniform vec4 u_color;

void main() { out_color = u_color; }
#endif
