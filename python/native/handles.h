// What Python holds without looking inside: the library's objects, and the memory of arrays.
#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "call.h"
#include "orogen/formula.h"
#include "orogen/renderer.h"
#include "orogen/shaders.h"
#include "orogen/steps.h"

namespace orogen::python {

// An object that is not safe on several threads, which therefore take turns.
template <class T>
class Guarded {
 public:
  explicit Guarded(T value) : value_(std::move(value)), mutex_(std::make_unique<std::mutex>()) {}

  // Without the GIL.
  template <class Work>
  auto use(const Work& work) {
    std::unique_lock lock(*mutex_, std::defer_lock);
    if (!Call::is_called_back()) {
      lock.lock();
    } else if (!lock.try_lock()) {
      throw Error(ErrorCode::bad_argument, "a callback cannot use a History or a Renderer that is at work");
    }
    return work(value_);
  }

 private:
  T value_;
  std::unique_ptr<std::mutex> mutex_;
};

// The name of a type's capsules. Null for a type that crosses by value.
template <class T>
inline constexpr const char* handle_name = nullptr;
template <>
inline constexpr const char* handle_name<World> = "orogen.World";
template <>
inline constexpr const char* handle_name<Formula> = "orogen.Formula";
template <>
inline constexpr const char* handle_name<ShaderLibrary> = "orogen.ShaderLibrary";
template <>
inline constexpr const char* handle_name<Guarded<History>> = "orogen.History";
template <>
inline constexpr const char* handle_name<Guarded<WorldRenderer>> = "orogen.Renderer";

template <class T>
concept Handle = handle_name<T> != nullptr;

template <class T>
Object capsule_of(std::unique_ptr<T> owned, const char* name) {
  const auto destroy = [](PyObject* capsule) {
    delete static_cast<T*>(PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule)));
  };
  Object capsule(PyCapsule_New(owned.get(), name, destroy));
  std::ignore = owned.release();
  return capsule;
}

// An array. It comes from Python as bytes, and goes there without a copy, as (owner, address, size in bytes).
template <class T>
struct Block {
  std::vector<T> values;
};

// The library keeps the southern row first, and Python the northern one.
template <class T>
Block<T> north_first(std::vector<T> values, GridSize cells) {
  const size_t row = values.size() / (cells.height + 1);
  for (size_t south = 0, north = values.size() - row; south < north; south += row, north -= row)
    std::swap_ranges(&values[south], &values[south] + row, &values[north]);
  return {std::move(values)};
}

}  // namespace orogen::python
