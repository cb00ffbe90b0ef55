// Chooses a look for a class of surface, or for a texture that is known only by its name.
#include "art/look.h"

#include <array>

#include "core/text.h"
#include "terrain/surface_names.h"

namespace orogen::art {
namespace {

// In the order of SurfaceClass.
constexpr std::array<Look, surface_class_count> class_looks{{
    {Pattern::grass, 0x5C8436, 0xA0A44E},
    {Pattern::grass, 0x958E4C, 0xC8B672},
    {Pattern::leaves, 0x42602E, 0x7C6C38},
    {Pattern::dirt, 0x8E704C, 0x8E8474},
    {Pattern::mud, 0x62503A, 0x525448},
    {Pattern::sand, 0xC9B283, 0xDCC99C},
    {Pattern::gravel, 0x8A8070, 0x8E8C8A},
    {Pattern::rock, 0x827C73, 0x76785A},
    {Pattern::snow, 0xDFE5EE, 0xAFC0DA},
    {Pattern::ice, 0x92C0D8, 0xE2F1F8},
    {Pattern::cobbles, 0x928A7C, 0x54483A},
    {Pattern::lava, 0x40221A, 0xFF8A1E},
}};

struct WordPattern {
  std::string_view word;
  SurfaceClass kind;
  Look look;
};

constexpr std::array<WordPattern, 13> word_patterns{{
    {"crack", SurfaceClass::dirt, {Pattern::cracked, 0x9C7E56, 0x46341F}},
    {"rock", SurfaceClass::dirt, {Pattern::stony, 0x82684A, 0x8A8274}},
    {"rough", SurfaceClass::dirt, {Pattern::stony, 0x82684A, 0x8A8274}},
    {"blight", SurfaceClass::dirt, {Pattern::blight, 0x4E4448, 0x7C8462}},
    {"dirt", SurfaceClass::grass, {Pattern::tufts, 0x886E4A, 0x688638}},
    {"crop", SurfaceClass::steppe, {Pattern::crops, 0x745A3C, 0x969A46}},
    {"root", SurfaceClass::forest, {Pattern::vines, 0x54422E, 0x506E34}},
    {"vine", SurfaceClass::forest, {Pattern::vines, 0x54422E, 0x506E34}},
    {"snow", SurfaceClass::rock, {Pattern::rock, 0x787A7E, 0xDCE3EC}},
    {"brick", SurfaceClass::road, {Pattern::bricks, 0x94806A, 0x54483A}},
    {"flagstone", SurfaceClass::road, {Pattern::flagstones, 0x968E80, 0x54483A}},
    {"marble", SurfaceClass::road, {Pattern::marble, 0xCDC8BE, 0x938F8C}},
    {"slime", SurfaceClass::mud, {Pattern::mud, 0x4C4A36, 0x5FA83A}},
}};

// The hues of earth and of plants that some words call to mind. Later rows count for more.
struct WordHue {
  std::string_view words;
  uint32_t earth;
  uint32_t plants;
};

constexpr std::array<WordHue, 9> word_hues{{
    {"barren westfall savanna tanaris silithus desert yellow", 0xB48E58, 0xAA9848},
    {"durotar badland needles blasted hellfire red", 0xA45E3A, 0x9A7038},
    {"ashenvale darkshore kalidar moonglade teldrassil", 0x645E52, 0x3A6648},
    {"jungle strangle feralas ungoro jade lush", 0x6C6040, 0x3E7A2E},
    {"dusk tirisfal silverpine plague felwood swamp marsh", 0x5A5446, 0x4A5A3C},
    {"desolace deadwind grey gray", 0x7C7A76, 0x747A64},
    {"azshara autumn orange", 0x96683E, 0xA4742E},
    {"nether purple", 0x6C587C, 0x66547E},
    {"burn searing charred black", 0x443C38, 0x48442E},
}};

// As a word of its own in a name such as "BarrensRedRock", but not inside "Sacred".
bool starts_a_word(std::string_view name, std::string_view lower, std::string_view word) {
  for (size_t at = lower.find(word); at != std::string_view::npos; at = lower.find(word, at + 1)) {
    if (word.size() > 4 || at == 0 || name[at] != lower[at] || lower[at - 1] < 'a' || lower[at - 1] > 'z') return true;
  }
  return false;
}

void recolor(Look& look, const Vec3& factor) {
  look.color = packed(rgb(look.color) * factor);
  look.accent = packed(rgb(look.accent) * factor);
}

}  // namespace

Look look_of(SurfaceClass kind) { return class_looks.at(static_cast<size_t>(kind)); }

Look look_named(std::string_view name) {
  const std::string path = to_lower(name);
  const std::string_view file = std::string_view(path).substr(path.find_last_of("/\\") + 1);
  const SurfaceClass kind = guess_surface_class(name).value_or(SurfaceClass::dirt);
  Look look = look_of(kind);
  for (const WordPattern& row : word_patterns) {
    if (row.kind == kind && file.find(row.word) != std::string_view::npos) look = row.look;
  }
  if (kind == SurfaceClass::snow || kind == SurfaceClass::ice || kind == SurfaceClass::lava) return look;
  for (const WordHue& row : word_hues) {
    const auto is_named = [&](std::string_view word) { return starts_a_word(name, path, word); };
    if (std::ranges::none_of(split(row.words, ' '), is_named)) continue;
    const Vec3 hue = rgb(kind <= SurfaceClass::forest ? row.plants : row.earth);
    recolor(look, glm::mix(Vec3(1), hue / rgb(look.color), kind == SurfaceClass::sand ? 0.35F : 0.65F));
  }
  const auto says = [&](std::string_view word) { return file.find(word) != std::string_view::npos; };
  if (says("dark") || says("shadow")) recolor(look, Vec3(0.8F));
  if (says("light") || says("bright") || says("white")) recolor(look, Vec3(1.15F));
  // Two textures of one kind often lie side by side, and should not look the same.
  uint32_t bits = 0;
  for (const char c : file) bits = hash(bits, c);
  recolor(look, std::array{Vec3(1), Vec3(0.9F, 0.93F, 0.95F), Vec3(1.09F, 1.05F, 1)}[bits % 3]);
  return look;
}

}  // namespace orogen::art
