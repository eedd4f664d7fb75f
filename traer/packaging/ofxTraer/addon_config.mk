meta:
	ADDON_NAME = ofxTraer
	ADDON_DESCRIPTION = Particles, springs and attractions
	ADDON_AUTHOR = The traer authors
	ADDON_TAGS = "physics" "particles"

common:
	# By default every folder would be searched, and Particle.h would hide a sketch header of that name.
	ADDON_INCLUDES = src libs/traer/src
	# For the header names of the old ports, uncomment the next line.
	# ADDON_INCLUDES += libs/traer/src/traer/compat/ports
	# For SIMD, install Highway and uncomment the next two.
	# ADDON_PKG_CONFIG_LIBRARIES = libhwy
	# ADDON_CFLAGS = -DTRAER_HIGHWAY
