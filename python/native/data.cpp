// The functions of orogen/archives.h and orogen/shaders.h.
#include "binding.h"
#include "orogen/archives.h"

namespace orogen::python {

std::vector<PyMethodDef> data_functions() {
  return {
      bound<&list_archive>("list_archive", {"archive"}),
      bound<&read_member>("read_member", {"archive", "member"}),
      bound<&pack_archive>("pack_archive", {"folder", "base", "out", "options"}),
      bound<&find_in_data>("find_in_data", {"path", "options"}),
      bound<&ShaderLibrary::open>("open_shaders", {"options"}),
      bound<&ShaderLibrary::count>("shaders_count", {"shaders"}),
      bound<&ShaderLibrary::list>("shaders_list", {"shaders", "text"}),
      bound<&ShaderLibrary::info>("shaders_info", {"shaders", "name"}),
      bound<&ShaderLibrary::resolve>("shaders_resolve", {"shaders", "name"}),
      bound<&ShaderLibrary::deps>("shaders_deps", {"shaders", "name"}),
  };
}

}  // namespace orogen::python
