#include "exchange/esri_grid.h"

#include <map>

#include "core/text.h"
#include "core/typed_text.h"
#include "image/image.h"

namespace orogen {
namespace {

constexpr std::array esri_keys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                               "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

class EsriReader {
 public:
  EsriReader(std::string text, const std::string& name) : text_(std::move(text)), name_(name) {}

  Elevation read() {
    for (const std::string_view line : split_lines(text_)) {
      ++line_number_;
      const bool is_ascii = std::ranges::all_of(line, [](char c) { return (c & 0x80) == 0; });
      const std::string plain = is_ascii ? "" : plainly_spelt(line);
      std::vector<std::string_view> words = split_words(is_ascii ? line : plain);
      std::erase(words, "\x1A");  // The end of a file under DOS.
      if (!words.empty() && !read_key(words)) read_samples(words);
    }
    if (result_.samples.empty()) begin_samples();
    if (result_.samples.size() < count()) {
      refuse(fmt::format("the file ends after {} of its {}x{} samples", result_.samples.size(), result_.width,
                         result_.height));
    }
    if (result_.width != result_.height && lines_as_long_as_a_column_ == result_.width)
      refuse(fmt::format("its rows have {} samples each, so ncols and nrows are swapped", result_.height));
    result_.unit = "metres";
    place_on_earth();
    return std::move(result_);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    fail(ErrorCode::bad_file, "{}:{}: {}", name_, std::max<size_t>(line_number_, 1), cause);
  }

  [[nodiscard]] size_t count() const { return static_cast<size_t>(result_.width) * result_.height; }

  [[nodiscard]] std::optional<double> key(std::string_view name) const {
    const auto found = header_.find(name);
    return found != header_.end() ? std::optional(found->second) : std::nullopt;
  }

  static bool says_void(std::string_view word) {
    const auto is_it = [&](std::string_view mark) { return equals_ignoring_case(word, mark); };
    return std::ranges::any_of(std::array{"nan", "-nan", "na", "null", "*", "inf", "-inf"}, is_it);
  }

  // ArcGIS writes the decimal comma of its user's language. Beside decimal points, a comma is something else.
  double number(std::string_view word) {
    std::optional<double> value = parse_number(word);
    if (value && !result_.samples.empty()) has_point_ = has_point_ || word.find('.') != std::string_view::npos;
    if (!value && says_void(word)) return infinity;
    if (!value) {
      std::string pointed(word);
      std::ranges::replace(pointed, ',', '.');
      value = pointed.ends_with('.') ? std::nullopt : parse_number(pointed);
      has_comma_ = true;
    }
    if (!value) refuse(fmt::format("'{:.40}' is not a number; samples are parted by spaces", word));
    if (has_point_ && has_comma_) refuse(fmt::format("at '{:.40}', some numbers have a point and some a comma", word));
    return *value;
  }

  bool read_key(std::span<const std::string_view> words) {
    if (!result_.samples.empty()) return false;
    const std::string name = to_lower(words[0]);
    if (name[0] < 'a' || name[0] > 'z' || says_void(name)) return false;
    if (std::ranges::count(esri_keys, name) == 0)
      refuse(fmt::format("'{:.40}' is no key of an ESRI grid, which starts with ncols and nrows", words[0]));
    if (words.size() != 2) refuse(fmt::format("{} takes one number", words[0]));
    header_[name] = number(words[1]);
    has_comma_ = false;
    return true;
  }

  void begin_samples() {
    const auto side = [&](std::string_view name) {
      const double value = key(name).value_or(0);
      if (!(value >= 1) || value != std::floor(value))
        refuse(fmt::format("the header needs a whole number for {}", name));
      return floor_within(value, 1, 1'000'000);
    };
    result_.width = side("ncols");
    result_.height = side("nrows");
    check_image_size(result_.width, result_.height, name_);
    result_.samples.reserve(std::min(count(), text_.size() / 2));
  }

  void read_samples(std::span<const std::string_view> words) {
    if (result_.samples.empty()) begin_samples();
    if (result_.samples.size() + words.size() > count())
      refuse(fmt::format("there are more than the header's {}x{} samples", result_.width, result_.height));
    if (std::ssize(words) == result_.height) ++lines_as_long_as_a_column_;
    const auto as_float = [](double value) { return static_cast<float>(std::clamp(value, -3e38, 3e38)); };
    const float no_data = as_float(key("nodata_value").value_or(infinity));
    for (const std::string_view word : words) {
      const float value = as_float(number(word));
      result_.samples.push_back(value == no_data ? infinity : value);
    }
  }

  // The file does not name its unit. Degrees show by the smallness of their cells, or by starting at the date line.
  void place_on_earth() {
    const double side = key("cellsize").value_or(1);
    const DVec2 step(key("dx").value_or(side), key("dy").value_or(side));
    if (!(std::min(step.x, step.y) > 1e-9 && std::max(step.x, step.y) < 1e9)) return;
    const DVec2 corner(key("xllcorner").value_or(0), key("yllcorner").value_or(0));
    const DVec2 south_west(key("xllcenter").value_or(corner.x + step.x / 2),
                           key("yllcenter").value_or(corner.y + step.y / 2));
    const double north = south_west.y + step.y * (result_.height - 1);
    const bool is_on_earth = std::abs(south_west.x) <= 360 && south_west.y >= -90.5 && north <= 90.5;
    const bool is_at_origin = glm::length(south_west) < glm::length(step);
    if (is_on_earth && !is_at_origin && (step.y <= 0.1 || std::abs(south_west.x + 180) <= step.x))
      result_.degrees = DegreeGrid{{south_west.x, north}, step};
    result_.aspect = ground_aspect(step, result_);
  }

  std::string text_;
  const std::string& name_;
  size_t line_number_ = 0;
  std::map<std::string, double, std::less<>> header_;
  Elevation result_;
  bool has_point_ = false;
  bool has_comma_ = false;
  int lines_as_long_as_a_column_ = 0;
};

}  // namespace

Elevation decode_esri_grid(ByteView bytes, const std::string& name) {
  return EsriReader(decode_text(bytes), name).read();
}

}  // namespace orogen
