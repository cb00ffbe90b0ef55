// Small pictures for the panels, made in the background and kept on the GPU.
#pragma once

#include <imgui.h>

#include "editor/jobs.h"
#include "image/image.h"

namespace orogen::viewer {

class Thumbnails {
 public:
  explicit Thumbnails(editor::Log& log) : jobs(log) {}
  Thumbnails(const Thumbnails&) = delete;
  Thumbnails& operator=(const Thumbnails&) = delete;
  ~Thumbnails();

  // Null until it is made. With another `version` it is made again, and the old one serves meanwhile.
  ImTextureID get(const std::string& key, const std::function<Image(Report&)>& make, uint64_t version = 0);

  editor::Jobs jobs;

 private:
  struct Entry {
    unsigned texture = 0;
    std::optional<uint64_t> version;
    bool is_pending = false;
  };
  std::map<std::string, Entry> entries_;
};

}  // namespace orogen::viewer
