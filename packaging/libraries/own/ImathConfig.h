// Without a version here, OpenEXR converts half floats by itself and needs no Imath.
#pragma once
