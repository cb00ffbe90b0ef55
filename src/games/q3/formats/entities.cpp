#include "games/q3/formats/entities.h"

#include "core/fail.h"
#include "core/text.h"
#include "games/q3/formats/lexer.h"

namespace orogen::q3 {

std::string_view Entity::text(std::string_view key) const {
  for (const auto& [name, value] : fields) {
    if (equals_ignoring_case(name, key)) return value;
  }
  return {};
}

float Entity::number(std::string_view key) const { return leading_number(trim(text(key))); }

Vec3 Entity::vector(std::string_view key) const {
  constexpr float limit = 1 << 24;
  const std::vector<std::string_view> words = split_words(text(key));
  Vec3 result(0);
  for (int i = 0; i < std::min<int64_t>(3, std::ssize(words)); ++i) {
    result[i] = std::clamp(leading_number(words[i]), -limit, limit);
    if (!parse_number(words[i])) break;  // As the game's sscanf does.
  }
  return result;
}

std::string Entity::class_name() const { return to_lower(text("classname")); }

size_t Entity::brush_model() const {
  const std::string_view model = text("model");
  return model.starts_with('*') ? std::max<int64_t>(parse_integer(model.substr(1)).value_or(0), 0) : 0;
}

std::vector<std::string_view> Entity::sounds() const {
  std::vector<std::string_view> names = split_words(text("music"));
  names.push_back(text("noise"));
  std::erase_if(names, [](std::string_view name) { return name.empty() || name.starts_with('*'); });
  return names;
}

bool Entity::is_spawn() const {
  const std::string name = class_name();
  if (name.starts_with("team_ctf_")) return name.ends_with("spawn") || name.ends_with("player");
  return name == "info_player_deathmatch" || name == "info_player_start";
}

std::vector<Entity> parse_entities(std::string_view text, std::string_view map_name, Report& report) {
  const std::string code = strip_comments(text);
  Lexer lexer(code);
  std::vector<Entity> entities;
  while (const std::optional<Word> brace = lexer.next()) {
    Entity entity;
    std::optional<Word> key = brace->text == "{" ? lexer.next() : std::nullopt;
    for (; key && key->text != "}"; key = lexer.next())
      entity.fields.emplace_back(key->text, lexer.next().value_or(Word()).text);
    if (!key) {
      warn(report, "bad_entities",
           "{}: line {} of the entity list does not start a whole {{ }} block; the rest is left out", map_name,
           brace->line);
      break;
    }
    entities.push_back(std::move(entity));
  }
  if (entities.empty()) entities.push_back({{{"classname", "worldspawn"}}});
  return entities;
}

void report_misread_numbers(std::span<const Entity> entities, std::string_view map_name, Report& report) {
  constexpr std::array keys{"origin", "angle", "angles", "light", "_color",
                            "speed",  "wait",  "height", "lip",   "gravity"};
  for (const Entity& entity : entities) {
    for (const auto& [key, value] : entity.fields) {
      if (value.find_first_not_of("0123456789.- ") == std::string::npos) continue;
      if (std::ranges::count(keys, to_lower(key)) == 0 || std::ranges::none_of(split_words(value), is_misread))
        continue;
      const Vec3 read = entity.vector(key);
      const bool is_vector = split_words(value).size() > 1 || equals_ignoring_case(key, "origin");
      warn(report, "misread_number", "{}: the game reads the {} \"{:.60}\" of a {} as {}", map_name, key, value,
           entity.class_name(),
           is_vector ? fmt::format("{} {} {}", read.x, read.y, read.z) : fmt::format("{}", read.x));
    }
  }
}

std::string write_entities(std::span<const Entity> entities) {
  const auto quoted = [](std::string text) {
    for (char& c : text) c = c == '"' ? '\'' : c == '\\' ? '/' : static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    return '"' + text + '"';
  };
  std::string text;
  for (const Entity& entity : entities) {
    text += "{\n";
    for (const auto& [key, value] : entity.fields) text += fmt::format("{} {}\n", quoted(key), quoted(value));
    text += "}\n";
  }
  return text;
}

}  // namespace orogen::q3
