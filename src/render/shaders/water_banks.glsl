// The skyline that water mirrors, found at each vertex by a walk over the ground plan. It needs no level surface.
VARYING vec4 v_bank;  // The colour of the land on it, and the tangent of its height over the horizon.

#ifdef VERTEX
uniform sampler2D u_plan_heights, u_plan_colors;

vec4 find_bank(vec3 position) {
  vec2 away = normalize(position.xy - u_eye.xy + 1e-6);
  vec2 steepest_at = plan_uv(position.xy);
  float steepest = 0.0;
  float reach = 4.0 * u_fog.w;
  for (int i = 0; i < 7; ++i) {
    vec2 at = plan_uv(position.xy + away * reach);
    float height = u_plan_depth.x - textureLod(u_plan_heights, at, 0.0).r * u_plan_depth.y;
    float rise = at == clamp(at, 0.0, 1.0) ? (height - position.z) / reach : 0.0;
    steepest_at = rise > steepest ? at : steepest_at;
    steepest = max(steepest, rise);
    reach *= 1.85;
  }
  // The sea past the plan has no vertices to go on with.
  vec2 margin = 0.5 - abs(plan_uv(position.xy) - 0.5);
  return vec4(textureLod(u_plan_colors, steepest_at, 0.0).rgb, steepest * smoothstep(0.0, 0.04, min(margin.x, margin.y)));
}
#else
vec3 with_bank(vec3 sky, vec3 mirrored) {
  float rise = mirrored.z * inversesqrt(dot(mirrored.xy, mirrored.xy) + 1e-6);
  // Some waves always lean far enough to catch the sky.
  return mix(mix(v_bank.rgb * 0.8, sky, 0.22), sky, smoothstep(0.7 * v_bank.a - 0.03, 1.25 * v_bank.a, rise + 0.01));
}
#endif
