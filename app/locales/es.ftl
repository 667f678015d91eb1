## Shared

verbatim = { $text }
duration_seconds =
    { $count ->
        [one] 1 segundo
       *[other] { $count } segundos
    }
duration_minutes =
    { $count ->
        [one] 1 minuto
       *[other] { $count } minutos
    }
duration_hours =
    { $count ->
        [one] 1 hora
       *[other] { $count } horas
    }
# Only ever follows "ago" or "in".
duration_days =
    { $count ->
        [one] 1 día
       *[other] { $count } días
    }
ago = hace { $time }
just_now = ahora mismo
nothing = nada
save = Guardar
saved = Guardado.
search = Buscar
close = Cerrar
next_page = Página siguiente
back_home = Volver al inicio
offline = No se pudo conectar con el servidor. Revisa tu conexión e inténtalo de nuevo.
heading_not_found = No encontrado
heading_forbidden = Sin permiso
heading_failed = Algo salió mal

## Fields

field_address = Dirección
field_audience = Quién puede abrirla
field_current_password = Contraseña actual
field_email = Correo electrónico
field_homepage = Sitio web
field_key = Clave de API de OpenRouter
field_language = Idioma
field_model = Modelo
field_name = Nombre
field_needs = Funciona con
field_new_password = Nueva contraseña
field_password = Contraseña
field_program = App
field_state = Estado
field_term = Duración
field_user = Usuario
field_version = Versión
field_view = Vista
field_your_name = Tu nombre

## Navigation

main_navigation = Principal
skip_to_content = Saltar al contenido
nav_home = Inicio
nav_apps = Apps
nav_catalog = Catálogo
nav_audit = Registro de auditoría
nav_settings = Ajustes
nav_account = Mi cuenta
sign_out = Cerrar sesión
switch_workspace = Cambiar de espacio de trabajo
personal_workspace = Personal
new_team = Nuevo equipo
new_team_lead = Cada equipo tiene sus propias apps, su clave y su registro de auditoría.
create_team = Crear equipo

## First start and sign-in

first_run_title = Te damos la bienvenida
first_run_lead = Crea la primera cuenta. Con ella administrarás este servidor.
password_hint = Al menos 8 caracteres.
purpose = ¿Para quién es?
purpose_person = Solo para mí
purpose_person_hint = Un espacio de trabajo, con la vista sencilla.
purpose_household = Para un hogar
purpose_household_hint = Un equipo para la familia, con la vista sencilla.
purpose_company = Para una empresa
purpose_company_hint = Un equipo para tus colegas, con la vista detallada.
create_account = Crear cuenta
team_household = Hogar
team_company = Empresa
sign_in = Iniciar sesión
sign_in_unclaimed = Este servidor aún no tiene administrador. Abre el enlace que mostró al iniciarse.
forgot_password = ¿Olvidaste tu contraseña? Quien gestiona este servidor puede ponerte una nueva con

## Home

what_do_you_need = ¿Qué necesitas?
greeting = Hola, { $name }
home_lead = Lo que está en marcha en este espacio de trabajo y los últimos cambios.
your_apps = Tus apps
recent_changes = Cambios recientes

## Catalog

catalog_lead = Apps que puedes iniciar en este servidor.
catalog_search_label = ¿Qué necesitas?
catalog_search_placeholder = Calendario familiar, copia de fotos…
catalog_no_match_title = Sin resultados
catalog_no_match = Ninguna app del catálogo coincide. Inténtalo con otras palabras.
show_all_apps = Ver todas las apps
cannot_run_here = Aún no funciona aquí
browse_catalog = Ver el catálogo
start_panel = Iniciar
about_app = Acerca de la app
app_name_hint = Si lo dejas vacío, se llamará { $name }.
first_steps = Primeros pasos

## Apps

add_app = Añadir app
apps_empty_title = Aún no hay apps
apps_empty_text = Dile al asistente qué necesitas o elige una app del catálogo.
apps_empty_command = Aquí aún no hay apps. Busca una con /find.
app_sections = Esta app
tab_overview = Resumen
open = Abrir
open_app = Abrir la app
open_named = Abrir { $name }
ask_about_this = Preguntar
state_starting = Iniciándose
state_running = En marcha
state_not_responding = No responde
state_stopping = Deteniéndose
state_stopped = Detenida
state_removing = Eliminándose
state_failed = Con error
term_trial = Prueba de una hora
term_kept = Se conserva
trial_left = Prueba, termina en { $time }
trial_over = Prueba detenida. Sus datos siguen aquí.
trial_warning = La prueba de { $name } termina en { $time }. La app se detendrá, pero sus datos se mantienen.
update_ready = Hay una versión más reciente en el catálogo. Esta app sigue con la versión con la que se inició.
access = Acceso
audience_members = Miembros de este espacio de trabajo
audience_members_hint = Primero inician sesión en Countersign. Los programas de teléfono y de escritorio no pueden hacerlo.
audience_anyone = Cualquiera con los datos de acceso de la app
audience_anyone_hint = Para programas de teléfono y de escritorio. Solo en apps con contraseña.
show_password = Mostrar
qr_code = Código QR de la dirección
local_only = Esta dirección solo funciona en la máquina donde se ejecuta Countersign. Para usar teléfonos, inicia el servidor con --listen 0.0.0.0:3000.
history = Historial
log = Log
log_empty = La app aún no ha escrito nada.
technical_details = Detalles técnicos
removal = Eliminar

## Changes, as cards, jobs and the audit trail name them

change_start = Iniciar { $name }
change_stop = Detener { $name }
change_restart = Reiniciar { $name }
change_keep = Conservar { $name }
change_remove = Eliminar { $name }
change_audience = Cambiar quién puede abrir { $name }
change_end_trial = Terminar la prueba de { $name }
change_resume = Iniciar { $name } tras el reinicio del servidor
change_retry = Reintentar tras este problema: { $problem }
change_set_key = Guardar la clave del asistente
change_remove_key = Eliminar la clave del asistente
change_account = Modificar la cuenta
change_password = Cambiar la contraseña
change_create_team = Crear el equipo { $name }
change_add_account = Crear la cuenta { $email }
change_add_server_admin = Crear la cuenta { $email } como administrador del servidor
change_admin_token = Crear un token que puede actuar en tu nombre y aprobar cambios
effect_start_trial = La app funciona durante una hora y luego se detiene sola. Sus datos se mantienen y puedes conservarla cuando quieras.
effect_start_kept = La app funciona hasta que la detengas, aunque se reinicie el servidor.
effect_stop = Nadie podrá usarla hasta que se inicie de nuevo. Sus datos se mantienen.
effect_restart = No estará disponible durante unos segundos. Sus datos se mantienen.
effect_keep = Ya no se detendrá sola al cabo de una hora.
effect_remove = Se eliminará la app con todo lo que contiene. No se puede deshacer.
button_start_trial = Iniciar prueba
button_start = Iniciar
button_stop = Detener
button_restart = Reiniciar
button_keep = Conservar
button_remove = Eliminar la app
tick_remove = Entiendo que la app y sus datos se eliminarán para siempre.

## Jobs

job_waiting = Preparando
job_done = Listo
job_superseded = Se sustituyó por un cambio posterior.
step_stop = Deteniendo la app
step_install = Descargando la app
step_set_up = Configurándola
step_start = Iniciándola y esperando respuesta
step_delete = Eliminando sus datos
problem_install = La descarga falló. Revisa la conexión a internet del servidor; los detalles están en la página de la app.
problem_setup = No se pudo configurar la app. Los detalles están en su página.
problem_exited = La app se cerró de forma inesperada (código { $code }). Los detalles están en su página.
problem_no_answer = La app no respondió en { $wait }. Los detalles están en su página.
problem_data_missing = Falta la carpeta de datos de la app. No se inició, para que no empiece vacía. Restaura la carpeta o elimina la app.

## The built-in runner

tab_runner = Ejecutor
runner_panel = Ejecutor integrado
runner_lead = Ejecuta las apps en esta máquina, cada una en un entorno aislado, con sus propios archivos y sin red.
runner_ready = Listo
runner_unconfined = Este sistema no puede crear entornos aislados y un administrador del servidor decidió ejecutar las apps sin ellos. Las apps pueden leer y modificar todos los datos del servidor.
runner_not_allowed = Solo los espacios de trabajo que pertenecen a un administrador del servidor pueden ejecutar apps en esta máquina. Consulta a quien gestiona el servidor.
runner_needs_python = Esta app necesita Python 3.10 o posterior con pip en el servidor. En Debian y Ubuntu: apt install python3-pip.
runner_needs_node = Esta app necesita Node.js 20 o posterior con npm en el servidor. Lo encuentras en nodejs.org o en los paquetes de tu sistema.
runner_cannot_confine = Este sistema no deja que Countersign cree entornos aislados para las apps ({ $cause }). Permítele usar espacios de nombres de usuario. O bien, para ejecutar las apps sin aislamiento, un administrador del servidor puede iniciarlo con --allow-unconfined.

## The assistant

assistant = Asistente
ask_countersign = Pregunta a Countersign
conversation = Conversación
messages = Mensajes
message = Mensaje
send = Enviar
# The button that ends a reply.
stop_turn = Detener
try_again = Reintentar
new_conversation = Nueva conversación
recent_conversations = Conversaciones recientes
placeholder_message = Pide una app o escribe /
placeholder_command = Escribe / para ver comandos
asking_about = Sobre { $name }
chat_welcome_title = Dilo con tus palabras
chat_welcome_text = Por ejemplo, «Necesito un calendario familiar» o «¿Por qué se detuvo mi app?». Nada cambia hasta que lo confirmes.
chat_welcome_commands = Los comandos rápidos funcionan sin él. Sirven para buscar, iniciar y revisar apps, y no cuestan nada.
chat_hint_provider = Al preguntar, esta conversación va a OpenRouter y al proveedor del modelo.
chat_hint_commands = Los comandos no salen de este servidor.
assistant_not_set_up = El asistente no está configurado en este servidor
turn_on_assistant = Activar el asistente
quick_commands = Todos los comandos rápidos
quick_find = Buscar una app
quick_status = Revisar mis apps
try_named = Probar { $name }
tool_catalog_search = Buscar en el catálogo
tool_catalog_show = Consultar una app del catálogo
tool_app_list = Revisar tus apps
tool_app_status = Revisar una app
tool_app_diagnose = Investigar un problema de una app
tool_app_start = Iniciar una app
tool_app_stop = Detener una app
tool_app_restart = Reiniciar una app
tool_app_keep = Conservar una app en prueba
tool_app_remove = Eliminar una app
step_refused = { $step }: no es posible
not_now = Ahora no
card_waiting = Espera tu respuesta
card_working = En curso
card_confirmed = Confirmado
card_declined = Rechazado
card_expired = Caducado
login_and_first_steps = Acceso y primeros pasos
turn_stopped = Respuesta detenida.
turn_too_long = El asistente dio demasiados pasos y se detuvo. Pídele una sola cosa a la vez.

## When the model fails

model_wrong_key = OpenRouter no acepta la clave. Un administrador puede guardar otra en Ajustes, sección «IA».
model_no_credit = La cuenta de OpenRouter no tiene saldo. Recárgala en openrouter.ai e inténtalo de nuevo.
model_key_limit = La clave alcanzó su límite de gasto. Auméntalo en openrouter.ai e inténtalo de nuevo.
model_rate_limited = El modelo está recibiendo demasiadas solicitudes. Inténtalo de nuevo en { $wait }.
model_unavailable = El proveedor del modelo tiene problemas ahora mismo. Inténtalo de nuevo en un momento.
model_unreachable = No se pudo conectar con OpenRouter. Revisa la conexión a internet del servidor e inténtalo de nuevo.
model_gone = El modelo no está disponible, al menos con nuestros ajustes de privacidad. Quien gestiona este servidor puede elegir otro con COUNTERSIGN_MODEL.
model_blocked = El proveedor del modelo se negó a responder. Intenta decirlo de otra forma.
model_too_long = Esta conversación es demasiado larga para el modelo. Empieza una nueva.
model_rejected = El proveedor del modelo rechazó la solicitud. Inténtalo de nuevo o empieza otra conversación.
model_timed_out = El modelo tardó demasiado en responder. Inténtalo de nuevo.
model_interrupted = La respuesta se interrumpió. Inténtalo de nuevo.
model_cut_off = La respuesta era demasiado larga y se cortó. Inténtalo de nuevo o pide menos cosas a la vez.
model_empty = El modelo no respondió. Inténtalo de nuevo.

## Settings

tab_ai = IA
key_panel = Clave de IA del asistente
key_lead = El asistente usa un modelo a través de OpenRouter. Con una clave propia, el uso se cobra a tu cuenta de OpenRouter.
key_get_one = Crear una clave en openrouter.ai
key_in_use = En uso
key_own = La clave de este espacio de trabajo, terminada en { $last_four }
key_server = La clave del servidor
key_none = Aún no hay clave, así que solo funcionan los comandos rápidos
key_ending = termina en { $last_four }
key_hint = Se comprueba con OpenRouter, se guarda cifrada y no se vuelve a mostrar.
save_key = Guardar clave
remove_key = Eliminar clave

## My account

profile = Perfil
dashboard_and_assistant = Panel y asistente
view_simple = Sencilla
view_simple_hint = El chat y tus apps.
view_detailed = Detallada
view_detailed_hint = Todo, incluidos los logs y el registro de auditoría.
new_password_hint = Al menos 8 caracteres. Se cerrarán todas tus sesiones.
button_change_password = Cambiar contraseña
done_by_server_admin = Cambios en tu cuenta desde la línea de comandos del servidor

## Audit trail

audit_lead = Todos los cambios de este espacio de trabajo y quién los hizo.
audit_empty_title = Aún no hay cambios
audit_empty_text = Aquí verás cada cambio, quién lo hizo y qué había antes.
via_console = en la consola
via_api = a través de la API
via_assistant = en una tarjeta del asistente
via_shell = en la línea de comandos del servidor
via_server = por el propio servidor

## Errors

error_internal = Algo falló en el servidor. Inténtalo de nuevo; si se repite, el motivo estará en el log del servidor.
error_unauthenticated = Inicia sesión o envía un token válido como «Authorization: Bearer».
error_permission = Para esto necesitas el permiso { $permission }. Puede dártelo un propietario del espacio de trabajo.
error_consent = Solo tú puedes confirmar esto.
error_no_page = No hay ninguna página en esta dirección.
error_no_operation = No hay ninguna operación llamada { $name }.
error_method = Usa POST para esta operación. Las lecturas también admiten GET.
error_too_large = La solicitud supera el límite de { $limit } bytes.
error_json = La solicitud no es un JSON válido: { $cause }
error_not_an_object = La entrada debe ser un objeto JSON.
error_nul = La entrada contiene un carácter NUL.
error_input = La entrada no es válida: { $cause }
error_name = El nombre debe tener entre 1 y { $limit } caracteres visibles, y no solo puntos.
error_not_ticked = No se hizo nada. Marca primero la casilla: { $text }
error_stale = No se hizo nada porque hubo cambios desde que se creó esta tarjeta. Pide una nueva.
error_expired = Esto ya caducó, así que no se hizo nada. Vuelve a pedirlo.
error_decided = Esto ya tenía respuesta, así que no se hizo nada más.
error_email = Esa no es una dirección de correo.
error_email_taken = Ya hay una cuenta para { $email }.
error_no_account = No hay ninguna cuenta para { $email }.
error_password_length = La contraseña debe tener entre { $min } y { $max } caracteres.
error_current_password = Esa no es tu contraseña actual.
error_sign_in = El correo o la contraseña no son correctos.
error_too_many_guesses = Demasiados intentos. Vuelve a probar en { $wait }.
error_first_run_link = Este enlace ya no funciona. Si el servidor aún no tiene administrador, reinícialo y usa el nuevo enlace que muestre.
error_no_workspace = Ese espacio de trabajo no existe.
error_too_many_workspaces = Una persona puede estar en { $limit } espacios de trabajo como máximo.
error_no_job = Esa tarea no existe.
error_key_refused = OpenRouter no acepta esta clave. Vuelve a copiarla entera; empieza por sk-or-.
error_key_unchecked = No se pudo conectar con OpenRouter para comprobar la clave, así que no se guardó. Inténtalo de nuevo en un momento.
error_no_key = Este espacio de trabajo no tiene clave propia.
error_no_app = Aquí no hay ninguna app llamada «{ $name }».
error_no_recipe = En el catálogo no hay ninguna app llamada «{ $name }».
error_recipe_or_app = Indica «recipe» para una app nueva o bien «app» para una detenida. «name» solo sirve para una app nueva.
error_name_taken = Ya hay una app llamada «{ $name }». Elige otro nombre.
error_already_started = { $name } ya se inició.
error_not_started = { $name } no está en marcha.
error_already_kept = { $name } ya se conserva.
error_being_removed = { $name } se está eliminando.
error_too_many_trials = Solo puede haber { $limit } pruebas en marcha a la vez. Primero detén o conserva una.
error_no_login = { $name } no tiene inicio de sesión propio, así que solo los miembros pueden abrirla.
error_no_app_here = No hay ninguna app en esta dirección.
error_app_down = Esta app no está en marcha ahora. El motivo está en su página de Countersign.
error_ticket = Este enlace caducó. Vuelve a abrir la app desde Countersign.
error_members_only = Esta app es solo para miembros de su espacio de trabajo. Recarga la página para iniciar sesión.
error_cross_site = Esta solicitud venía de otro sitio y se rechazó.
error_no_conversation = Esa conversación no existe.
error_no_card = Esa tarjeta no existe.
error_card_signature = La firma no corresponde a esta tarjeta, así que no se hizo nada.
error_asked_already = Ya se le preguntó a la persona por este mismo cambio y no lo ha aceptado. No vuelvas a preguntar.
error_no_tool = No hay ninguna herramienta llamada { $name }.
error_no_command = Ese comando no existe. Puedes usar estos: { $commands }
error_command_argument = Escribe el nombre de la app después de /{ $command }.
error_no_model = El asistente no está configurado en este servidor. Los comandos rápidos funcionan sin él, por ejemplo /find calendario.
error_message_empty = Primero escribe algo.
error_message_long = El mensaje tiene { $length } caracteres y el límite es { $limit }. Acórtalo y envíalo de nuevo.
error_message_has_key = Parece que el mensaje contiene una clave, así que no se guardó ni se envió. Las claves van en los ajustes.
error_too_many_messages = Son demasiados mensajes en poco tiempo. Inténtalo de nuevo en { $wait }.
error_nothing_to_retry = No hay nada que reintentar.
