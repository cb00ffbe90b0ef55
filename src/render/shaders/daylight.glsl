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
  vec3 sky = mix(u_ground_light.rgb, u_sky_light.rgb, normal.z * 0.5 + 0.5);
  float sun = max(dot(normal, u_to_sun.xyz), 0.0) * visibility;
#ifdef HOLLOWS
  sky *= v_openness;
  sun *= 0.6 + 0.4 * v_openness;  // Not true of sunlight, but it lets a valley read when the sun is overhead.
#endif
  vec3 light = sky + u_sun_light.rgb * sun;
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

// What a glossy surface adds: the sun's highlight, and at a glancing angle some of the sky.
vec3 glint(Sunlight sun, float shininess) {
  float glancing = 1.0 - max(dot(sun.normal, to_eye(v_position)), 0.0);
  glancing *= glancing;
  return sun_highlight(sun, shininess) + u_sky_light.rgb * (0.22 * glancing * glancing * sun.visibility);
}

// How much of a steep surface's colour is projected from the side: none at 32 degrees, and all at 50.
float side_share(vec3 normal) { return 1.0 - smoothstep(0.64, 0.85, normal.z); }

vec4 from_side(sampler2D image, float repeats, vec3 normal) {
  vec3 at = v_position * vec3(repeats, repeats, -repeats);
  float faces_x = smoothstep(0.3, 0.7, normal.x * normal.x / (dot(normal.xy, normal.xy) + 1e-6));
  return mix(texture(image, at.xz), texture(image, at.yz), faces_x);
}

float haze() { return haze_at(distance(v_position, u_eye.xyz)); }
#endif
