// The surfaces and objects to choose from, as pictures.
#include "core/text.h"
#include "viewer/panels.h"
#include "viewer/widgets.h"
#include "world/catalog.h"
#include "world/data.h"

namespace orogen::viewer {
namespace {

constexpr int swatch_pixels = 96;

std::string_view icon_for(Figure figure) {
  if (has_model(figure)) return {};
  return figure == Figure::start      ? "flag"
         : figure == Figure::mine     ? "mine"
         : figure == Figure::building ? "house"
                                      : "box";
}

// Over the foot of the last item. Many objects share an icon, and the end of a title tells most.
void name_on_swatch(std::string_view title) {
  constexpr float smaller = 0.72F;
  const std::vector<std::string_view> words = split_words(title);
  const auto is_telling = [](std::string_view word) { return word.size() > 3; };
  const auto last = std::find_if(words.rbegin(), words.rend(), is_telling);
  const float width = ImGui::GetItemRectSize().x;
  const std::string name = fitted(last != words.rend() ? *last : title, width / smaller);
  const ImVec2 at(ImGui::GetItemRectMin().x + (width - ImGui::CalcTextSize(name.c_str()).x * smaller) / 2,
                  ImGui::GetItemRectMax().y - lines(smaller + 0.08F));
  ImGui::GetWindowDrawList()->AddText(nullptr, lines(smaller), at, IM_COL32_WHITE, name.c_str());
}

}  // namespace

Palettes::Stock Palettes::stock_of(const OpenMap& open, Report& report) {
  Stock stock{.data = mount_data(open.options ? *open.options : OpenOptions(), report)};
  const Game& game = *open.game;
  for (const std::string& name : open.map->surface_names(report)) {
    if (const std::optional<Surface> surface = open.map->surface_named(name, report))
      stock.surfaces.push_back({name, surface_title(game, name), *surface});
  }
  std::vector<std::string> names = open.map->object_names(report);
  if (!names.empty() && names[0] != "trees") names.insert(names.begin(), {"trees", "rocks"});
  for (const std::string& name : names) {
    const std::vector<ObjectType> types = open.map->object_types(name, report);
    const std::string title = object_title(game, name);
    const bool is_listed = std::ranges::count(stock.objects, title, &Swatch::title) > 0 && game.name == "wc3";
    if (types.empty() || is_listed) continue;
    const Object& model = types[0].model;
    const Figure figure = figure_of(object_title(game, model.name), model.kind);
    stock.objects.push_back({name, title, {}, figure != Figure::other ? figure : figure_of(title, model.kind)});
  }
  std::ranges::stable_partition(stock.objects, [](const Swatch& swatch) { return swatch.figure != Figure::other; });
  return stock;
}

const Palettes::Stock* Palettes::stock(Desk& desk) {
  const OpenMap& open = desk.toolbox.ground()->open();
  // Another tileset brings other surfaces.
  std::vector<std::string> names;
  if (has_step(open, "tileset")) names = open.map->surface_names(desk.toolbox.ground()->report());
  const std::pair wanted(desk.workbench.works(), names.empty() ? "" : names[0]);
  if (stock_for_ != wanted) {
    if (std::exchange(stock_for_, wanted).first != wanted.first) stock_.reset();
    search_.clear();
    desk.thumbnails.jobs.add(Jobs::Kind::edits, "Listing", [this, open](Report& report) {
      report.on_warning = nullptr;
      return [this, stock = std::make_shared<const Stock>(stock_of(open, report))] { stock_ = stock; };
    });
  }
  return stock_.get();
}

void Palettes::grid(std::span<const Swatch> swatches, std::string& chosen,
                    const std::function<ImTextureID(const Swatch&)>& picture) {
  constexpr int columns = 4;
  const auto current = std::ranges::find(swatches, chosen, &Swatch::name);
  ImGui::Separator();
  wrapped_text(current != swatches.end() ? current->title : chosen, color_of(Tone::typed));
  if (swatches.size() > 24) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    text_field("##search", "Search", search_);
  }
  std::vector<const Swatch*> found;
  for (const Swatch& swatch : swatches) {
    if (to_lower(swatch.title + " " + swatch.name).find(to_lower(search_)) != std::string::npos)
      found.push_back(&swatch);
  }
  const float gap = std::floor(lines(0.25F));
  const float side = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize) / columns) - gap;
  const float rows = std::clamp(std::ceil(static_cast<float>(found.size()) / columns), 1.0F, 4.5F);
  ImGui::BeginChild("swatches", {0, rows * (side + gap)});
  for (size_t index = 0; index < found.size(); ++index) {
    const Swatch& swatch = *found[index];
    const size_t row = index / columns;
    ImGui::SetCursorPos({static_cast<float>(index % columns) * (side + gap), static_cast<float>(row) * (side + gap)});
    ImGui::PushID(&swatch);
    ImTextureID image = ImGui::IsRectVisible({side, side}) ? picture(swatch) : nullptr;
    if (picture_button(image, swatch.surface.name.empty() ? icon_for(swatch.figure) : "", side, swatch.name == chosen))
      chosen = swatch.name;
    ImGui::PopID();
    if (swatch.surface.name.empty() && !has_model(swatch.figure) && ImGui::IsItemVisible())
      name_on_swatch(swatch.title);
    if (ImGui::IsItemHovered()) tooltip(swatch.title == swatch.name ? swatch.title : swatch.title + "\n" + swatch.name);
  }
  ImGui::EndChild();
}

void Palettes::surfaces(Desk& desk) {
  if (stock(desk) == nullptr) return;
  // A class stands for the map's first surface of it.
  std::string& chosen = desk.toolbox.brush.surface;
  const auto is_of_class = [&](const Swatch& swatch) { return to_string(swatch.surface.kind) == chosen; };
  const auto first = std::ranges::find_if(stock_->surfaces, is_of_class);
  if (first != stock_->surfaces.end() && std::ranges::count(stock_->surfaces, chosen, &Swatch::name) == 0)
    chosen = first->name;

  const Game& game = *desk.toolbox.ground()->open().game;
  grid(stock_->surfaces, chosen, [&](const Swatch& swatch) {
    const auto paint = [&game, stock = stock_, surface = swatch.surface](Report&) {
      return surface_picture(game, surface, stock->data, swatch_pixels);
    };
    return desk.thumbnails.get(fmt::format("{} {}", game.name, swatch.name), paint, stock_->data.archives().size());
  });
}

void Palettes::objects(Desk& desk) {
  if (stock(desk) == nullptr) return;
  grid(stock_->objects, desk.toolbox.brush.object, [&](const Swatch& swatch) -> ImTextureID {
    if (!has_model(swatch.figure)) return nullptr;
    const auto variation = static_cast<int>(std::hash<std::string>()(swatch.name) % 4);
    return desk.thumbnails.get(
        fmt::format("figure {} {}", static_cast<int>(swatch.figure), variation),
        [figure = swatch.figure, variation](Report&) { return figure_picture(figure, variation, swatch_pixels); });
  });
}

}  // namespace orogen::viewer
