// Python's C interface, held to the part that is the same from 3.10 on, so that one wheel serves every version.
#pragma once

#define Py_LIMITED_API 0x030A0000  // NOLINT(readability-identifier-naming): Python's name.
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <utility>

namespace orogen::python {

// Thrown where the interpreter holds an exception.
struct PythonError {};

// A reference of our own. It may be made and dropped only with the GIL.
class Object {
 public:
  Object() = default;
  // Takes the new reference that a function of Python returned. Null is that function's failure.
  explicit Object(PyObject* fresh) : pointer_(fresh) {
    if (fresh == nullptr) throw PythonError();
  }
  Object(Object&& other) noexcept : pointer_(other.release()) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(pointer_, other.pointer_);
    return *this;
  }
  ~Object() { Py_DecRef(pointer_); }

  static Object none() { return Object(Py_NewRef(Py_None)); }

  [[nodiscard]] PyObject* get() const { return pointer_; }
  PyObject* release() { return std::exchange(pointer_, nullptr); }

 private:
  PyObject* pointer_ = nullptr;
};

}  // namespace orogen::python
