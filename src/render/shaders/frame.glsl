// What every pass of one viewpoint shares; FrameUniforms in painter.cpp fills it.
layout(std140) uniform Frame {
  mat4 u_clip_from_offset;  // Takes a position less the eye's, which keeps precision far from the origin.
  mat4 u_offset_from_clip;
  mat4 u_shadow_from_world;
  vec4 u_eye;  // w: 1 when orthographic.
  vec4 u_forward;
  vec4 u_left;
  vec4 u_up;
  vec4 u_to_sun;
  vec4 u_sun_light;
  vec4 u_sky_light;
  vec4 u_ground_light;
  vec4 u_zenith_color;  // w: cloud cover.
  vec4 u_fog_color;
  vec4 u_fog;     // Start, 1 / length, seconds, units in a metre.
  vec4 u_shadow;  // A texel in the world's units, and in texture coordinates.
  vec4 u_plan;    // The ground plan's corner, and 1 / its size.
  vec4 u_plan_depth;  // The height at depth 0, the range of depth, and 1 once hollows are known.
};

const float pi = 3.14159265;

vec3 to_eye(vec3 position) { return u_eye.w > 0.5 ? -u_forward.xyz : normalize(u_eye.xyz - position); }

vec2 plan_uv(vec2 place) { return (place - u_plan.xy) * u_plan.zw; }

// How much of a surface this far away the distance fog hides.
float haze_at(float range) {
  float t = clamp((range - u_fog.x) * u_fog.y, 0.0, 1.0);
  return t * (0.5 + t * (1.5 - t));
}
