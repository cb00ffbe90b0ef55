// An OpenGL context that needs no display: on a GPU where there is one, else on Mesa's software rasteriser.
#pragma once

namespace orogen {

// It is current on the thread that made it, for as long as it lives.
class HeadlessContext {
 public:
  // Throws Error(graphics).
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  // For one that is kept while others are used, or that goes to another thread.
  void make_current() const;
  void release() const;

 private:
  bool open(void* display);

  unsigned api_ = 0;  // Desktop OpenGL, or ES where a driver has only that.
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace orogen
