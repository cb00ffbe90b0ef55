#include "games/wow/edit/models.h"

#include "core/text.h"
#include "games/wow/edit/objects.h"

namespace orogen::wow {
namespace {

// What `trees` or `rocks` stands for.
struct ModelFamily {
  std::string_view name;
  std::vector<std::string_view> words;         // One of them is in the file's name,
  std::vector<std::string_view> other_things;  // and none of these.
  std::vector<std::string_view> stock;         // For a map that has none. Every client since 1.12 has these.
  double spacing;                              // Cells.
};

const std::array<ModelFamily, 2>& model_families() {
  static const std::array<ModelFamily, 2> families{
      {{"trees",
        {"tree", "pine", "palm"},
        {"street", "stump", "log", "fallen", "root", "branch", "house", "hut", "spine", "facade", "leaves", "needle"},
        {R"(World\Azeroth\Elwynn\PassiveDoodads\Trees\ElwynnTreeMid01.m2)",
         R"(World\Azeroth\Elwynn\PassiveDoodads\Trees\ElwynnTree01\ElwynnPine01.m2)",
         R"(World\Azeroth\Elwynn\PassiveDoodads\Trees\ElwynnTree01\ElwynnPine02.m2)"},
        5},
       {"rocks",
        {"rock", "boulder"},
        {"rocket", "crock", "blackrock", "wall", "arch", "float", "fence", "fall", "chair"},
        {R"(World\Azeroth\Elwynn\PassiveDoodads\Detail\ElwynnRock2\ElwynnRock2.m2)",
         R"(World\Azeroth\Elwynn\PassiveDoodads\CliffRocks\ElwynnCliffRock01.m2)"},
        6}}};
  return families;
}

bool names_a_building(const GamePath& path) { return path.extension() == ".wmo"; }
bool names_a_model(const GamePath& path) {
  return names_a_building(path) || path.extension() == ".m2" || path.extension() == ".mdx" ||
         path.extension() == ".mdl";
}

Box box_of_building(const std::string& model, const Vfs& data, Report& report) {
  constexpr float guess = 40;  // Yards each way.
  std::string why = model + " is not in the game data";
  try {
    if (const std::optional<File> file = data.find(model)) return read_building_box(file->bytes, file->name);
  } catch (const Error& error) {
    why = error.what();
  }
  warn(report, "missing_model", "{}, so its box is guessed to reach {} yards each way", why, guess);
  return {Vec3(-guess), Vec3(guess)};
}

Placement placement_of_model(std::string model) {
  std::ranges::replace(model, '/', '\\');
  Placement placement{.model = std::move(model)};
  placement.building = names_a_building(placement.model);
  placement.rotation.y = -180;
  if (placement.building) placement.scale = 0;
  return placement;
}

void set_scale(Placement& placement, double scale, Report& report) {
  if (scale == placement.size()) return;
  if (placement.building) return report.warn("lost", "the game cannot scale a building, so it keeps its size");
  const double steps = scale * Placement::unit_scale + 0.5;
  placement.scale = static_cast<uint16_t>(floor_within(steps, 1, UINT16_MAX));
  if (steps < 1 || steps >= UINT16_MAX + 1)
    report.warn("clamped", "a doodad's scale was clamped to between 1/1024 and 64");
}

ObjectType type_of_path(std::string_view path, double spacing) {
  ObjectType type{object_of(placement_of_model(std::string(path)), ""), true, 0.8, 1.2, 0, spacing};
  type.model.bounds.reset();
  type.model.record = nullptr;
  if (type.model.kind == ObjectKind::building) type.least_scale = type.most_scale = 1;
  return type;
}

// It stands upright, and varies as much as the map's own do, within reason.
ObjectType type_of_own(const Survey::Model& model, double spacing) {
  Placement example = model.example;
  if (example.building) {
    example.turn_to(0);
    const Object object = object_of(example, "");
    return {object, true, object.scale, object.scale, 0, std::max(spacing, 2.5 * object.radius)};
  }
  example.rotation = {0, -180, 0};
  example.scale = Placement::unit_scale;
  const double usual = std::sqrt(std::max(model.least_scale * model.most_scale, 1e-4));
  return {object_of(example, ""), true, 0.8 * usual, 1.2 * usual, 0, spacing};
}

bool is_named_like(const ModelFamily& family, const GamePath& path) {
  const auto is_in_name = [name = path.filename()](std::string_view word) { return name.find(word) != name.npos; };
  return !names_a_building(path) && std::ranges::any_of(family.words, is_in_name) &&
         std::ranges::none_of(family.other_things, is_in_name);
}

std::vector<ObjectType> types_of_family(const ModelFamily& family, const Survey& survey) {
  constexpr size_t most_kinds = 6;
  std::vector<const Survey::Model*> own;
  for (const auto& [path, model] : survey.models) {
    if (is_named_like(family, path)) own.push_back(&model);
  }
  std::ranges::stable_sort(own, std::greater(), &Survey::Model::uses);
  own.resize(std::min(own.size(), most_kinds));
  std::vector<ObjectType> types;
  types.reserve(most_kinds);
  for (const Survey::Model* model : own) types.push_back(type_of_own(*model, family.spacing));
  if (!types.empty()) return types;
  for (const std::string_view path : family.stock) types.push_back(type_of_path(path, family.spacing));
  return types;
}

}  // namespace

Object object_of(const Placement& placement, std::string id) {
  const auto point = [](const DVec3& at) { return Point{at.x, at.y, at.z}; };
  Object object{{std::move(id), placement.building ? ObjectKind::building : ObjectKind::doodad, placement.model,
                 point(placement.position()), placement.yaw(), placement.size()},
                std::make_shared<PlacementRecord>(placement),
                placement.traits(),
                placement.size() / 2};
  if (placement.building) {
    const DVec3 first = world_of_stored(placement.box.min);
    const DVec3 second = world_of_stored(placement.box.max);
    object.bounds = {point(glm::min(first, second)), point(glm::max(first, second))};
    const DVec3 size = glm::abs(second - first);
    object.radius = std::max(size.x, size.y) / 2 / cell_size;
  }
  return object;
}

const Placement* placement_in(const Object& object) {
  const auto* record = dynamic_cast<const PlacementRecord*>(object.record.get());
  return record != nullptr ? &record->placement : nullptr;
}

Placement placement_for(const Object& object, const Placement* old, const Vfs& data, Report& report) {
  const DVec3 position(object.position[0], object.position[1], object.position[2]);
  if (!std::isfinite(glm::length(position) + object.yaw + object.scale))
    fail(ErrorCode::bad_argument, "the place, yaw or scale of {} is no usable number", object.name);
  const Placement* known = placement_in(object) != nullptr ? placement_in(object) : old;
  const bool is_new_model = known == nullptr || known->model != object.name;
  if (is_new_model && (!names_a_model(object.name) || object.name.find('\0') != std::string::npos))
    fail(ErrorCode::bad_argument, "{} is not the path of a model, which ends in .m2 or .wmo",
         printable_name(object.name));
  Placement placement = is_new_model ? placement_of_model(object.name) : *known;
  placement.move_to(position);
  placement.turn_to(object.yaw);
  set_scale(placement, object.scale, report);
  if (is_new_model && placement.building) placement.fit_box(box_of_building(placement.model, data, report));
  return placement;
}

std::vector<ObjectType> types_named(std::string_view name, const Survey& survey) {
  constexpr double usual_spacing = 3;
  for (const ModelFamily& family : model_families()) {
    if (equals_ignoring_case(name, family.name)) return types_of_family(family, survey);
  }
  const GamePath wanted(name);
  if (const auto own = survey.models.find(wanted); own != survey.models.end())
    return {type_of_own(own->second, usual_spacing)};
  const GamePath file = model_file(wanted);
  for (const auto& [path, model] : survey.models) {
    const GamePath own = model_file(path);
    const bool is_meant = names_a_model(wanted) ? own == file || own.filename() == file.text()
                                                : own.with_extension("").filename() == wanted.text();
    if (is_meant) return {type_of_own(model, usual_spacing)};
  }
  // With no folder it is more likely a slip than a model at the top of the game data.
  if (!names_a_model(wanted) || wanted.filename() == wanted.text()) return {};
  return {type_of_path(name, names_a_building(wanted) ? 8 * usual_spacing : usual_spacing)};
}

bool model_is_of_family(std::string_view model, std::string_view family) {
  const auto found = std::ranges::find(model_families(), family, &ModelFamily::name);
  return found != model_families().end() && is_named_like(*found, GamePath(model));
}

std::optional<StandIn> stand_in_for(const GamePath& model) {
  using Kind = StandIn::Kind;
  const auto says = [name = model.filename()](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != name.npos; });
  };
  if (names_a_building(model)) return std::nullopt;
  if (says({"bush", "shrub", "fern"}) && !says({"infern", "bushel", "ambush"})) return StandIn{Kind::bush, 2.5F};
  if (model_is_of_family(model.text(), "trees")) {
    if (says({"dead", "burn", "wither"})) return StandIn{Kind::dead_tree, 15};
    if (says({"palm"})) return StandIn{Kind::palm, 16};
    if (says({"snow", "winter", "frozen"})) return StandIn{Kind::snowy_conifer, 22};
    return says({"pine", "fir", "spruce"}) ? StandIn{Kind::conifer, 24} : StandIn{Kind::broadleaf, 20};
  }
  if (model_is_of_family(model.text(), "rocks"))
    return StandIn{Kind::rock, says({"cliff", "large", "big"}) ? 5.0F : 2.0F};
  return std::nullopt;
}

std::vector<std::string> model_names(const Survey& survey) {
  std::vector<std::string> names;
  for (const ModelFamily& family : model_families()) names.emplace_back(family.name);
  for (const auto& [path, model] : survey.models) names.emplace_back(path.with_extension("").filename());
  return names;
}

}  // namespace orogen::wow
