// New worlds, and the links that make them again.
#include "core/output.h"
#include "editor/workbench.h"
#include "world/catalog.h"

namespace orogen::editor {
namespace {

// Beside a new map, so that it still has a link once it has been recovered.
constexpr std::string_view origin_file = "origin.json";

}  // namespace

void Workbench::start_map(const PlaneRecipe& recipe, const std::string& steps) {
  jobs.add(Jobs::Kind::shows, "Making the map", [=, this, data = options_.data](Report& report) {
    const Path folder = keeper_.new_folder("new");
    const Path path = folder / "map" / usual_map_path(*recipe.game, "Untitled");
    write_land(recipe, path, report);
    try {
      write_file(folder / origin_file, link_fields({recipe}).to_json());
    } catch (const Error& error) {
      // Land that no link can hold is still a map.
      if (error.code() == ErrorCode::io) throw;
    }
    History history(World::open(path, {.data = data}, report));
    history.run(steps, report);
    return prepare_opened(std::move(history), {}, 0, {}, report);
  });
}

void Workbench::follow(const Link& link) {
  if (link.is_plane) {
    start_plane(link.recipe);
  } else {
    start_map(link.recipe, link.edits);
  }
}

Link Workbench::link() const {
  if (!has_map()) return {current().recipe, true};
  const std::optional<Path> folder = keeper_.new_map_folder();
  if (!folder || !fs::exists(*folder / origin_file))
    fail(ErrorCode::unsupported, "a link makes a new world and can name no file, but this map began as one");
  const Path origin = *folder / origin_file;
  Link found = read_link(Value::from_json(read_text_file(origin), origin.string()));
  const History& history = *current().history;
  for (size_t index = 0; index < history.position(); ++index) found.edits += history.entry(index) + "\n";
  return found;
}

}  // namespace orogen::editor
