// Light on the bed of a pool whose own stages brighten it, as a net that moves. It is blended as bed * (1 + this).
#include "vertex.glsl"

#ifdef VERTEX
void main() { emit_vertex(fetch_vertex()); }
#else
#include "water_waves.glsl"

uniform vec4 u_gain;  // w: Quake units in one of the world's.

void main() {
  vec2 at = (v_position.xy - to_eye(v_position).xy * 24.0 / u_gain.w) * u_gain.w;
  out_color = vec4(u_gain.rgb * (0.62 + 1.1 * caustic_net(at, 0.55)), 1.0);
}
#endif
