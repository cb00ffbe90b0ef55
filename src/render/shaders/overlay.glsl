// An Overlay on the ground: SLOPE or HEIGHT if defined, and its picture over that.
#include "vertex.glsl"

#ifdef VERTEX
void main() { emit_vertex(fetch_vertex()); }
#else
uniform sampler2D u_picture;
uniform vec4 u_picture_from_world[2];
uniform vec4 u_heights;  // The lowest, 1 / range, 1 / the step between contours.

vec3 ramp(float t, vec3 a, vec3 b, vec3 c, vec3 d) {
  vec3 shares = clamp(3.0 * t - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
  return mix(mix(mix(a, b, shares.x), c, shares.y), d, shares.z);
}

// Lines at whole numbers. They fade where they crowd, and level ground at a line's own height has none.
float contour(float steps, float pixels) {
  float width = max(fwidth(steps), 1e-6);
  float line = 1.0 - min(abs(fract(steps + 0.5) - 0.5) / (width * pixels), 1.0);
  return line * (1.0 - smoothstep(0.2, 0.5, width)) * smoothstep(0.0002, 0.001, width);
}

vec4 over(vec4 top, vec4 under) {
  float alpha = top.a + under.a * (1.0 - top.a);
  return vec4(mix(under.rgb, top.rgb, top.a / max(alpha, 1e-4)), alpha);
}

void main() {
  vec4 color = vec4(0.0);
#ifdef SLOPE
  float degrees_steep = degrees(acos(min(abs(normalize(v_normal).z), 1.0)));
  color = vec4(ramp(degrees_steep / 50.0, vec3(0.16, 0.42, 0.72), vec3(0.55, 0.8, 0.62), vec3(0.99, 0.83, 0.25),
                    vec3(0.85, 0.12, 0.1)), 0.75);
#endif
#ifdef HEIGHT
  color = vec4(ramp((v_position.z - u_heights.x) * u_heights.y, vec3(0.16, 0.4, 0.55), vec3(0.45, 0.72, 0.42),
                    vec3(0.9, 0.75, 0.4), vec3(1.0, 0.97, 0.94)), 0.65);
  float steps = v_position.z * u_heights.z;
  color = over(vec4(0.2, 0.1, 0.04, max(0.6 * contour(steps, 1.2), contour(steps / 4.0, 2.0))), color);
#endif
  vec4 place = vec4(v_position, 1.0);
  vec2 uv = vec2(dot(u_picture_from_world[0], place), dot(u_picture_from_world[1], place));
  vec4 picture = texture(u_picture, uv);
  if (uv != clamp(uv, 0.0, 1.0)) picture.a = 0.0;
  out_color = over(picture, color);
}
#endif
