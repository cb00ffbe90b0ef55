// The scripts of gallery/, which are built in.
#include "core/fail.h"
#include "core/text.h"
#include "orogen/steps.h"

namespace orogen {

std::string_view embedded_gallery(std::string_view name);

std::vector<GalleryScript> gallery() {
  std::vector<GalleryScript> all;
  for (const std::string name : {"island", "alpine-valley", "fjord", "volcano", "canyon", "archipelago",
                                 "river-country", "mountain-pass", "highland-lakes"}) {
    const std::string_view text = embedded_gallery(name + ".txt");
    const std::string_view first_comment = split_lines(text).at(0).substr(1);
    all.push_back({name, std::string(trim(first_comment)), {std::string(text), name}});
  }
  return all;
}

Script gallery_script(std::string_view name) {
  std::vector<std::string> names;
  for (const GalleryScript& entry : gallery()) {
    if (equals_ignoring_case(entry.name, name)) return entry.script;
    names.push_back(entry.name);
  }
  fail(ErrorCode::not_found, "the gallery has no '{}', but {}{}", name, fmt::join(names, ", "),
       suggestion(name, names));
}

}  // namespace orogen
