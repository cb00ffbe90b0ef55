// What each command does; commands.cpp has their table.
#pragma once

#include "cli/command.h"
#include "orogen/results.h"

namespace orogen::cli {

// {min: [x, y, z], max: [x, y, z]}
Value bounds_value(const Bounds& bounds);
// " at X,Y" or " in X0,Y0,X1,Y1"
std::string bounds_text(const Bounds& bounds);

// inspect.cpp
Outcome run_info(const Arguments& arguments, Report& report);
Outcome run_probe(const Arguments& arguments, Report& report);
Outcome run_objects(const Arguments& arguments, Report& report);
Outcome run_check(const Arguments& arguments, Report& report);
Outcome run_diff(const Arguments& arguments, Report& report);

// shape.cpp
// For what `generate` or `convert` returns.
Outcome written(const Value& result);
// Throws Error(bad_argument) if --tile is given for a map that has none.
void refuse_tiles_of_other_games(const Arguments& arguments);

Outcome run_eval(const Arguments& arguments, Report& report);
Outcome run_generate(const Arguments& arguments, Report& report);
Outcome run_convert(const Arguments& arguments, Report& report);

// edit.cpp
Outcome run_edit(const Arguments& arguments, Report& report);
Outcome run_merge(const Arguments& arguments, Report& report);
Outcome run_gallery(const Arguments& arguments, Report& report);
Outcome run_steps(const Arguments& arguments, Report& report);

// draw.cpp
Outcome run_render(const Arguments& arguments, Report& report);
Outcome run_view(const Arguments& arguments, Report& report);

// data.cpp
Outcome run_shader_count(const Arguments& arguments, Report& report);
Outcome run_shader_list(const Arguments& arguments, Report& report);
Outcome run_shader_info(const Arguments& arguments, Report& report);
Outcome run_shader_resolve(const Arguments& arguments, Report& report);
Outcome run_shader_deps(const Arguments& arguments, Report& report);
Outcome run_archive_list(const Arguments& arguments, Report& report);
Outcome run_archive_cat(const Arguments& arguments, Report& report);
Outcome run_archive_find(const Arguments& arguments, Report& report);
Outcome run_archive_pack(const Arguments& arguments, Report& report);

}  // namespace orogen::cli
