#include "scene/water/looks.h"

#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "core/typed_text.h"

namespace orogen::water {
namespace {

std::string exact_name(std::string_view typed) {
  std::string name = to_lower(typed);
  std::ranges::replace(name, '\\', '/');
  for (const std::string_view extension : {".tga", ".jpg", ".png", ".blp"}) {
    if (name.ends_with(extension)) name.resize(name.size() - extension.size());
  }
  return name;
}

// Without its comment, and with its spaces and quotes made plain.
std::string bare_line(std::string_view line) {
  std::string bare;
  for (line = line.substr(0, std::min(line.find('#'), line.find("//"))); !line.empty();) {
    const auto [code, size] = first_character(line);
    bare += is_space(code) ? " " : code == U'“' || code == U'”' ? "\"" : line.substr(0, size);
    line.remove_prefix(size);
  }
  std::ranges::replace(bare, '=', ' ');
  return std::string(trim(bare));
}

std::optional<LiquidKind> kind_named(std::string_view name) {
  for (const LiquidKind kind : {LiquidKind::water, LiquidKind::ocean, LiquidKind::slime, LiquidKind::lava}) {
    if (to_string(kind) == name) return kind;
  }
  return std::nullopt;
}

float peak_of(const Vec3& color) { return std::max({color.r, color.g, color.b, 1e-3F}); }

}  // namespace

// Water that its author made opaque becomes clear, but keeps its colour. Water that was clear stays as clear.
Look with_own_look(Look look, const Liquid::OwnLook& own) {
  const float opacity = saturate(1 - peak_of(own.gain));
  const Vec3 hue = look.color / peak_of(look.color);
  look.glow = own.light;
  look.tint = glm::max(glm::min(own.gain, 1.0F), glm::mix(Vec3(1), hue, 0.7F) * (0.7F * opacity));
  look.bed_gain = glm::max(own.gain - 1.0F, 0.0F);
  look.murk = glm::mix(0.3F, 1.0F, opacity) / std::max(peak_of(own.gain), 1.0F);
  return look;
}

Liquid usual_liquid(LiquidKind kind) {
  Liquid liquid{kind};
  if (kind == LiquidKind::slime) liquid.color = {0.16F, 0.30F, 0.04F};
  if (kind == LiquidKind::lava) liquid.color = {0.95F, 0.30F, 0.03F};
  return liquid;
}

Look look_of(const Liquid& liquid, Profile profile) {
  constexpr std::array<float, 3> per_metre{0.2F, 0.08F, 0.55F};
  const float murk = liquid.kind == LiquidKind::lava ? 20 : liquid.kind == LiquidKind::slime ? 4 : 1;
  // What a deep body shows least of is what it absorbs most.
  const Vec3 hue = liquid.color / peak_of(liquid.color);
  const Vec3 absorption = -glm::log(glm::clamp(hue * 0.62F, 0.05F, 1.0F));
  const Look look{liquid.kind, liquid.color, absorption * (per_metre[static_cast<size_t>(profile)] * murk / 32),
                  liquid.environment};
  return liquid.own_look ? with_own_look(look, *liquid.own_look) : look;
}

Overrides::Overrides(std::string_view text, std::string_view file_name, Report& report) {
  int number = 0;
  for (const std::string_view whole_line : split_lines(text)) {
    const std::string line = to_lower(bare_line(whole_line));
    const std::string place = fmt::format("{}:{}", file_name, ++number);
    if (line.empty()) continue;
    const bool quoted = line[0] == '"' && line.find('"', 1) != std::string::npos;
    const std::string name = quoted ? line.substr(1, line.find('"', 1) - 1) : std::string(split_words(line)[0]);
    const std::vector<std::string_view> words =
        split_words(std::string_view(line).substr(name.size() + (quoted ? 2 : 0)));
    if (name == "version" && words.size() == 1 && parse_integer(words[0])) {
      if (*parse_integer(words[0]) > version)
        warn(report, "water_override", "{}: version {} is later than {}; what is known is used", place, words[0],
             version);
      continue;
    }
    Entry entry{place};
    std::string fault = words.empty() ? "the name needs `include` or `exclude` after it" : "";
    for (size_t i = 0; i < words.size() && fault.empty(); ++i) {
      const std::string_view word = words[i];
      const std::string_view value = (word == "kind" || word == "profile") && i + 1 < words.size() ? words[++i] : "";
      if (word == "include" || word == "exclude") {
        entry.include = word == "include";
      } else if (word == "kind") {
        entry.kind = kind_named(value);
        if (!entry.kind) fault = fmt::format("the kind '{}' is not water, ocean, slime or lava", value);
      } else if (word == "profile") {
        entry.profile = value == "clear" ? Profile::clear : value == "deep" ? Profile::deep : Profile::usual;
        if (entry.profile == Profile::usual && value != "default")
          warn(report, "water_override", "{}: the profile '{}' is not default, clear or deep; default is used", place,
               value);
      } else {
        fault = fmt::format("'{}' is not include, exclude, kind or profile", word);
      }
    }
    if (fault.empty()) {
      entries_[exact_name(name)] = entry;
    } else {
      warn(report, "water_override", "{}: {}; the line is skipped", place, fault);
    }
  }
}

void Overrides::warn_of_unmatched(std::span<const std::string> names, Report& report) const {
  std::set<std::string> known;
  for (const std::string& name : names) known.insert(exact_name(name));
  for (const auto& [name, entry] : entries_) {
    if (!known.contains(name))
      warn(report, "water_override", "{}: no surface that is loaded is called '{}'{}", entry.place, name,
           suggestion(name, names));
  }
}

std::optional<Look> Overrides::look(const Material& material) const {
  std::optional<Liquid> liquid = material.liquid;
  Profile profile = Profile::usual;
  if (const auto found = entries_.find(exact_name(material.name)); found != entries_.end()) {
    const Entry& entry = found->second;
    if (!entry.include) return std::nullopt;
    if (!liquid || (entry.kind && entry.kind != liquid->kind))
      liquid = usual_liquid(entry.kind.value_or(LiquidKind::water));
    liquid->keeps_own_look = false;
    profile = entry.profile;
  }
  if (!liquid || liquid->keeps_own_look || liquid->kind == LiquidKind::lava) return std::nullopt;
  return look_of(*liquid, profile);
}

}  // namespace orogen::water
