add_library(traer_scenes INTERFACE)
