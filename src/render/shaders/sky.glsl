// The open sky, wherever nothing else was drawn.
#include "frame.glsl"
#include "screen.glsl"

#ifndef VERTEX
#include "atmosphere.glsl"

uniform vec4 u_rays[3];  // Towards the middle of the target, and from there to its right and top edges.

uniform float u_abyss;  // 1 where nothing relies on the fog colour below the horizon.

void main() {
  vec3 direction = normalize(u_rays[0].xyz + u_rays[1].xyz * v_screen.x + u_rays[2].xyz * v_screen.y);
  vec3 color = u_fog_color.rgb * mix(vec3(1.0), vec3(0.42, 0.48, 0.58), u_abyss * smoothstep(0.05, 1.1, -direction.z));
#ifdef ABOVE_HORIZON
  if (direction.z > 0.0) {
    color = cloudy_sky(direction) + smoothstep(0.9996, 0.9998, dot(direction, u_to_sun.xyz));
  }
#endif
  out_color = vec4(color, 1.0);
}
#endif
