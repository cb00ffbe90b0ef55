# cmake -DOUTPUT=x.cpp -DFUNCTION=name -DFILES=a|b -P embed.cmake
# Writes a source file whose FUNCTION gives each file's bytes by its name, or nothing for another name.
string(REPLACE "|" ";" FILES "${FILES}")
set(body "")
foreach(path IN LISTS FILES)
  get_filename_component(name ${path} NAME)
  file(READ ${path} hex HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND body "  if (name == \"${name}\") return {\"${escaped}\", ${size}};\n")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
     "namespace orogen {\nstd::string_view ${FUNCTION}(std::string_view name) {\n${body}  return {};\n}\n}\n")
