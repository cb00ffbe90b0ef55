// Sun, sky, shadow and distance fog on a surface. It follows vertex.glsl.
#ifndef VERTEX
#ifdef SHADOWS
uniform sampler2DShadow u_shadow_map;

float sun_visibility() {
  vec3 at = vec3(v_shadow.xy, min(v_shadow.z, 1.0));
  vec2 step = u_shadow.y * vec2(0.9, 0.35);
  float lit = texture(u_shadow_map, at + vec3(step.x, step.y, 0.0)) +
              texture(u_shadow_map, at + vec3(-step.y, step.x, 0.0)) +
              texture(u_shadow_map, at + vec3(-step.x, -step.y, 0.0)) +
              texture(u_shadow_map, at + vec3(step.y, -step.x, 0.0));
  vec2 aside = abs(at.xy - 0.5);
  return max(aside.x, aside.y) < 0.5 ? lit * 0.25 : 1.0;
}
#else
float sun_visibility() { return 1.0; }
#endif

struct Sunlight {
  vec3 light;
  vec3 normal;
  float visibility;
};

Sunlight sunlight_through(float visibility) {
  vec3 normal = normalize(v_normal);
  visibility *= sun_visibility();
  vec3 light = mix(u_ground_light.rgb, u_sky_light.rgb, normal.z * 0.5 + 0.5) +
               u_sun_light.rgb * (max(dot(normal, u_to_sun.xyz), 0.0) * visibility);
#ifdef INSTANCED
  return Sunlight(light * v_tint, normal, visibility);
#else
  return Sunlight(light * u_placement[3].rgb, normal, visibility);
#endif
}
Sunlight sunlight() { return sunlight_through(1.0); }

vec3 sun_highlight(Sunlight sun, float shininess) {
  float facing = max(dot(sun.normal, normalize(u_to_sun.xyz + to_eye(v_position))), 0.0);
  return u_sun_light.rgb * (pow(facing, shininess) * sun.visibility);
}

float haze() { return haze_at(distance(v_position, u_eye.xyz)); }
#endif
