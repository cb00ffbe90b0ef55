// orogen._native: flat functions, to which the package beside it gives Python's manners.
#include "binding.h"

namespace orogen::python {
namespace {

std::vector<PyMethodDef> all_functions() {
  std::vector<PyMethodDef> all{
      row_of("stop_other_calls",
             [](PyObject*, PyObject* const*, Py_ssize_t) { return PyLong_FromLong(stop_other_calls()); }),
      row_of("forget_other_calls",
             [](PyObject*, PyObject* const*, Py_ssize_t) {
               forget_other_calls();
               return Py_NewRef(Py_None);
             }),
  };
  for (const auto& some : {world_functions(), history_functions(), formula_functions(), data_functions()})
    all.insert(all.end(), some.begin(), some.end());
  all.emplace_back();
  return all;
}

// The package may lie inside another, as in the add-on for Blender, so its hooks are found by a relative import.
int connect_hooks(PyObject* module) {
  try {
    const Object report(PyImport_ImportModuleLevel("_report", PyModule_GetDict(module), nullptr, nullptr, 1));
    const auto hook = [&](const char* name) { return Object(PyObject_GetAttrString(report.get(), name)); };
    set_hooks({hook("make_error").get(), hook("warn").get(), hook("current_report").get()});
    return 0;
  } catch (const PythonError&) {
    return -1;
  }
}

}  // namespace
}  // namespace orogen::python

PyMODINIT_FUNC PyInit__native() {  // NOLINT(readability-identifier-naming): Python looks for this name.
  static std::vector<PyMethodDef> functions = orogen::python::all_functions();
  static std::array<PyModuleDef_Slot, 2> slots{
      {{Py_mod_exec, reinterpret_cast<void*>(&orogen::python::connect_hooks)}, {}}};
  static PyModuleDef module{PyModuleDef_HEAD_INIT, "_native", nullptr, 0, functions.data(), slots.data()};
  return PyModuleDef_Init(&module);
}
