#include "terrain/surface_names.h"

#include <array>

#include "core/text.h"

namespace orogen {
namespace {

constexpr std::array<std::string_view, surface_class_count> class_names{
    "grass", "steppe", "forest", "dirt", "mud", "sand", "gravel", "rock", "snow", "ice", "road", "lava"};

struct ClassWords {
  SurfaceClass kind;
  std::string_view words;
};

constexpr std::array<ClassWords, surface_class_count> class_words{{
    {SurfaceClass::grass, "grass moss meadow lawn flower plain clover green"},
    {SurfaceClass::steppe, "steppe drygrass deadgrass grassdry grassdead straw savanna crop wheat brush"},
    {SurfaceClass::forest, "forest leaf leaves vine root fern needle bush plant jungle"},
    {SurfaceClass::dirt, "dirt soil earth ground clay crack dust blight"},
    {SurfaceClass::mud, "mud swamp marsh muck slime poison lakebed riverbed"},
    {SurfaceClass::sand, "sand beach desert dune shore seafloor"},
    {SurfaceClass::gravel, "gravel pebble rubble scree"},
    {SurfaceClass::rock, "rock stone cliff mountain granite slate boulder sandstone"},
    {SurfaceClass::snow, "snow frost"},
    {SurfaceClass::ice, "ice glacier frozen"},
    {SurfaceClass::road, "road path cobble cobblestone flagstone brick tile marble pave concrete"},
    {SurfaceClass::lava, "lava magma molten"},
}};

// Names lead with the zone ("IceCrownRock"), so the word that ends last wins, and of two such the longer.
std::optional<SurfaceClass> last_class_word(std::string_view text) {
  std::optional<SurfaceClass> best;
  std::pair<size_t, size_t> best_rank;
  for (const auto& [kind, words] : class_words) {
    for (const std::string_view word : split(words, ' ')) {
      const size_t start = text.rfind(word);
      const std::pair rank(start + word.size(), word.size());
      if (start != std::string_view::npos && rank > best_rank) {
        best = kind;
        best_rank = rank;
      }
    }
  }
  return best;
}

}  // namespace

std::string_view to_string(SurfaceClass kind) { return class_names.at(static_cast<size_t>(kind)); }

std::optional<SurfaceClass> parse_surface_class(std::string_view name) {
  for (size_t i = 0; i < class_names.size(); ++i) {
    if (equals_ignoring_case(name, class_names[i])) return static_cast<SurfaceClass>(i);
  }
  return std::nullopt;
}

std::optional<SurfaceClass> guess_surface_class(std::string_view name) {
  std::string lower = to_lower(name);
  if (lower.starts_with("tileset")) lower.erase(0, 7);  // A folder that says nothing about paving.
  return last_class_word(lower);
}

}  // namespace orogen
