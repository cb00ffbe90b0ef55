// Folds a cube into an equal-area map of the sphere, with the zenith in the middle, blurred by five taps.
#include "screen.glsl"

#ifndef VERTEX
uniform samplerCube u_cube;
uniform float u_blur;

void main() {
  float spread = min(dot(v_screen, v_screen), 0.999);
  vec3 direction = vec3(v_screen * 2.0 * sqrt(1.0 - spread), 1.0 - 2.0 * spread);
  vec3 across = normalize(cross(direction, vec3(0.001, 0.0, 1.0))) * (u_blur * 0.035);
  vec3 along = cross(direction, across);
  vec3 sum = textureLod(u_cube, direction, 0.0).rgb * 2.0 + textureLod(u_cube, direction + across, 0.0).rgb +
             textureLod(u_cube, direction - across, 0.0).rgb + textureLod(u_cube, direction + along, 0.0).rgb +
             textureLod(u_cube, direction - along, 0.0).rgb;
  out_color = vec4(sum / 6.0, 1.0);
}
#endif
