// Soft quads: droplets stretched along their motion, and level rings.
#include "frame.glsl"

VARYING vec2 v_corner;
flat VARYING vec2 v_look;  // Opacity, and 1 for a ring.

#ifdef VERTEX
layout(location = 0) in vec4 a_place;
layout(location = 1) in vec4 a_motion;

void main() {
  v_corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
  v_look = vec2(a_motion.w, a_place.w < 0.0 ? 1.0 : 0.0);
  vec3 view = to_eye(a_place.xyz);
  vec3 motion = a_motion.xyz - view * dot(a_motion.xyz, view) + u_up.xyz * 1e-4;
  vec3 along = normalize(motion);
  vec3 offset = along * (v_corner.y * (a_place.w + length(motion) * 0.014)) + cross(along, view) * (v_corner.x * a_place.w);
  if (a_place.w < 0.0) offset = vec3(v_corner * a_place.w, 0.0);
  gl_Position = u_clip_from_offset * vec4(a_place.xyz + offset - u_eye.xyz, 1.0);
}
#else
uniform float u_brightness;

void main() {
  float radius = length(v_corner);
  float shape = v_look.y > 0.5 ? smoothstep(0.45, 0.85, radius) * (1.0 - smoothstep(0.85, 1.0, radius))
                               : 1.0 - smoothstep(0.15, 1.0, radius);
  out_color = vec4(vec3(0.88, 0.95, 1.0) * u_brightness, shape * v_look.x);
}
#endif
