# Installs the command, with its completions and its manual page.
install(TARGETS fifteen_command)
if(TARGET fifteen_mpi)
  install(TARGETS fifteen_mpi COMPONENT mpi)
endif()

set(data ${CMAKE_INSTALL_DATADIR})
# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
install(FILES completions/fifteen.zsh DESTINATION ${data}/zsh/site-functions RENAME _fifteen)
install(FILES completions/fifteen.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _fifteen)
install(FILES completions/fifteen.bash DESTINATION ${data}/bash-completion/completions RENAME fifteen)
install(FILES completions/fifteen.fish DESTINATION ${data}/fish/vendor_completions.d)

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(WARNING "There will be no manual page, as the command writes it and cannot run here.")
  return()
endif()
add_custom_command(OUTPUT fifteen.1.gz
  COMMAND fifteen_command --manual > fifteen.1
  COMMAND gzip -9nf fifteen.1
  DEPENDS fifteen_command)
add_custom_target(fifteen_manual ALL DEPENDS fifteen.1.gz)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fifteen.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
