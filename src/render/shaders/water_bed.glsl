// Light on the bed of a clear pool, as its own stages shed it, in a net that moves. It is blended as 2 * bed * this.
#include "vertex.glsl"

VARYING vec2 v_light_uv;

#ifdef VERTEX
void main() {
  v_light_uv = a_uv1;
  emit_vertex(fetch_vertex());
}
#else
#include "water_waves.glsl"

uniform vec4 u_gain;     // w: Quake units in one of the world's.
uniform float u_passes;  // Each does its share.
uniform sampler2D u_lightmap;

void main() {
  vec2 at = v_position.xy * u_gain.w - to_eye(v_position).xy * 24.0;
  vec3 gain = u_gain.rgb * textureLod(u_lightmap, v_light_uv, 0.0).rgb;
  // A bed that its author left in the dark gets enough light to be seen.
  gain += max(0.6 - max(gain.r, max(gain.g, gain.b)), 0.0);
  gain *= 0.85 + 0.9 * caustic_net(at, 0.55);
  out_color = vec4(0.5 * (u_passes > 1.5 ? sqrt(gain) : gain), 1.0);
}
#endif
