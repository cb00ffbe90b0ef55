// The view from inside a liquid: swaying, tinted, and lost in fog.
#include "frame.glsl"
#include "screen.glsl"

#ifndef VERTEX
uniform sampler2D u_picture;
uniform sampler2D u_depth;
uniform vec4 u_color;       // w: the height of the surface.
uniform vec4 u_absorption;  // For each unit of the world. w: the strength of the sway.

void main() {
  vec2 sway = sin(v_screen.yx * vec2(7.0, 9.0) + u_fog.z * vec2(1.7, 1.3)) * (1.0 - v_screen * v_screen);
  vec2 screen = v_screen + sway * (0.008 * u_absorption.w);
  vec4 offset = u_offset_from_clip * vec4(screen, texture(u_depth, screen * 0.5 + 0.5).r * 2.0 - 1.0, 1.0);
  vec3 ray = offset.xyz / offset.w;
  float eye_depth = u_color.w - u_eye.z;
  float travelled = length(ray) * (ray.z > eye_depth ? eye_depth / ray.z : 1.0);
  vec3 left = exp(-u_absorption.rgb * (travelled * 0.45 + u_fog.w * 1.0));
  vec3 fog = u_color.rgb * (1.0 + 0.55 * normalize(ray).z) * exp(-u_absorption.rgb * (eye_depth * 0.3));
  out_color = vec4(mix(fog, texture(u_picture, screen * 0.5 + 0.5).rgb, left), 1.0);
}
#endif
