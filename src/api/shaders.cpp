#include "orogen/shaders.h"

#include "core/text.h"
#include "games/q3/scene/build_material.h"
#include "scene/describe.h"
#include "world/contract.h"
#include "world/data.h"

namespace orogen {
namespace {

Value describe_definition(const q3::Definition& definition) {
  return Value::object(
      {{"file", definition.file->path.text()}, {"line", definition.line}, {"archive", definition.file->archive}});
}

}  // namespace

struct ShaderLibrary::Scripts {
  Scripts(Vfs files, ShaderDialect dialect)
      : data(std::move(files)), index(data, dialect), rules{.qfusion = index.is_qfusion()} {}

  // A name with a dot in it, such as "terrain.vertex", is found as it stands too.
  [[nodiscard]] q3::Shader find(std::string_view typed) const {
    const std::string whole = GamePath(typed).text();
    const std::string stem = q3::shader_name(typed);
    const bool keeps_dot = !index.find(whole).empty();
    q3::Shader shader = q3::find_shader(keeps_dot ? whole : stem, index, data, rules);
    if (shader.definition != nullptr || (!shader.images.empty() && shader.images[0].file)) return shader;
    std::vector<std::string> names;
    for (const auto& [name, definitions] : index.all()) names.push_back(name);
    fail(ErrorCode::not_found, "no shader or image is called '{}' in the game data{}", stem, suggestion(stem, names));
  }

  Vfs data;
  q3::ScriptIndex index;
  q3::Rules rules;
};

ShaderLibrary ShaderLibrary::open(const OpenOptions& options, Report& report) {
  auto scripts =
      std::make_shared<Scripts>(with_own_errors([&] { return mount_data(options, report); }), options.dialect);
  if (scripts->data.archives().empty())
    fail(ErrorCode::bad_argument, "there is no game data to read shaders from; give --data or set OROGEN_DATA");
  scripts->index.report_problems(report);
  return ShaderLibrary(std::move(scripts));
}

Value ShaderLibrary::count() const {
  return Value::object({{"files", scripts_->index.file_count()},
                        {"names", scripts_->index.all().size()},
                        {"dialect", scripts_->rules.qfusion ? "qfusion" : "q3"}});
}

std::vector<std::string> ShaderLibrary::list(std::string_view text) const {
  std::string wanted = to_lower(text);
  std::ranges::replace(wanted, '\\', '/');
  std::vector<std::string> names;
  for (const auto& [name, definitions] : scripts_->index.all()) {
    if (name.find(wanted) != std::string::npos) names.push_back(name);
  }
  return names;
}

Value ShaderLibrary::info(std::string_view name, Report& report) const {
  const q3::Shader shader = scripts_->find(name);
  q3::report_problems(shader, report);
  Value result = Value::object({{"name", shader.name}, {"file", {}}, {"line", {}}, {"archive", {}}});
  Value losers = Value::array();
  for (const q3::Definition& definition : scripts_->index.find(shader.name)) {
    const Value place = describe_definition(definition);
    if (&definition != shader.definition) {
      losers.push(place);
      continue;
    }
    for (const auto& [key, value] : place.members()) result.set(key, value);
  }
  const q3::Definition* own = shader.definition;
  result.set("text", own != nullptr ? Value(fmt::format("{}\n{{{}", shader.name, own->body)) : Value());
  result.set("losers", losers).set("stand_in", shader.stand_in);
  const LiquidKind liquid = q3::liquid_kind(shader.script, 0);
  result.set("liquid", liquid == LiquidKind::none ? Value() : Value(to_string(liquid)));
  const Value script = q3::describe(shader.script);
  for (const auto& [key, value] : script.members()) result.set(key, value);
  return result;
}

Value ShaderLibrary::resolve(std::string_view name, Report& report) const {
  const q3::Shader shader = scripts_->find(name);
  q3::report_problems(shader, report);
  return describe(q3::preview_material(shader, scripts_->data, scripts_->rules, report))
      .set("stand_in", shader.stand_in);
}

Value ShaderLibrary::deps(std::string_view name, Report& report) const {
  const q3::Shader shader = scripts_->find(name);
  q3::report_problems(shader, report);
  Value images = Value::array();
  for (const q3::ImageUse& use : shader.images) {
    images.push(Value::object({{"name", q3::shader_name(use.name)},
                               {"role", to_string(use.role)},
                               {"stage", use.stage == q3::ImageUse::no_stage ? Value() : Value(use.stage)},
                               {"missing", !use.file},
                               {"file", use.file ? Value(use.file->text()) : Value()},
                               {"archive", use.file ? Value(scripts_->data.holder(*use.file)->name()) : Value()}}));
  }
  return Value::object({{"name", shader.name},
                        {"script", shader.definition != nullptr ? describe_definition(*shader.definition) : Value()},
                        {"images", images}});
}

}  // namespace orogen
