actor-approved = { $agent }, con aprobación de { $manager }
actor-command-line = Línea de comandos
actor-default = Predeterminado
actor-key = { $name } (clave …{ $ending })
actor-pairing-code = Código de emparejamiento
actor-policy = Política
actor-window = Caja de este ordenador
