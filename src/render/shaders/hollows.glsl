// How open to the sky each place of the ground plan is, in red: 0.5 on a plane of any slope, and less in a hollow.
#include "screen.glsl"

#ifndef VERTEX
uniform sampler2D u_heights;  // As depth; 1 where there is no ground.
uniform vec4 u_texel;         // Its size in texture coordinates; the whole range of depth, in texels.

// How steeply the ground rises on both sides together.
float rise(vec2 at, float own, vec2 texels) {
  float ahead = textureLod(u_heights, at + texels * u_texel.xy, 0.0).r;
  float behind = textureLod(u_heights, at - texels * u_texel.xy, 0.0).r;
  vec2 reach = abs(at - 0.5) + abs(texels) * u_texel.xy;
  bool is_known = max(own, max(ahead, behind)) < 1.0 && max(reach.x, reach.y) < 0.5;
  return is_known ? clamp((2.0 * own - ahead - behind) * u_texel.z / length(texels), -0.8, 1.6) : 0.0;
}

float rise_around(vec2 at, float own, vec2 texels) {
  return rise(at, own, texels) + rise(at, own, vec2(-texels.y, texels.x));
}

void main() {
  vec2 at = v_screen * 0.5 + 0.5;
  float own = textureLod(u_heights, at, 0.0).r;
  float sum = rise_around(at, own, vec2(3.0, 0.0)) + rise_around(at, own, vec2(4.0, 4.0)) +
              rise_around(at, own, vec2(8.0, 3.0)) + rise_around(at, own, vec2(5.0, 11.0)) +
              rise_around(at, own, vec2(17.0, 0.0)) + rise_around(at, own, vec2(13.0, 13.0));
  out_color = vec4(0.5 * clamp(1.0 - sum * 0.095, 0.52, 1.1), 0.0, 0.0, 1.0);
}
#endif
