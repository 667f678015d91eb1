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
back_home = Ir al inicio de Countersign
offline = No se pudo conectar con el servidor. Revisa tu conexión e inténtalo de nuevo.
heading_not_found = No encontrado
heading_forbidden = Sin permiso
heading_failed = Algo salió mal
yes = Sí
no = No
# When something expires.
never = nunca
in_time = en { $time }
# In a filter: no restriction.
any = Sin filtro
export = Exportar
rename = Renombrar
revoke = Revocar
revealed_once = Haz una copia ahora. Solo se muestra esta vez.
revealed_and_mailed = Ya va en camino un correo con este enlace. También puedes compartirlo tú; solo se muestra esta vez.
heading_unavailable = No disponible ahora mismo
unknown_name = No existe «{ $name }».
unknown_name_like = No existe «{ $name }». ¿Querías decir «{ $suggestion }»?
unknown_name_among = No existe «{ $name }». Las opciones son: { $known }.
for_example = Por ejemplo: { $example }
optional_field = { $name } (opcional)
dismiss = Descartar
cancel = Cancelar
remove_entry = Eliminar
two_sentences = { $first } { $second }
and_more = y { $count } más
local_only_remedy = Cómo abrirlo a los teléfonos
revealed_secret = Este es el secreto que firma sus solicitudes. Cópialo ahora. Solo se muestra esta vez.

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
field_expires = Caduca
field_role = Rol
field_may = Qué puede hacer
field_your_password = Tu contraseña
field_reason = Motivo
field_why = Motivo de este cambio
field_caller = Quién llama
field_job = Tarea
field_source = Origen
field_writable = Puede escribir en ella
field_host = Host
field_folder = Carpeta del servidor
field_type = Tipo
field_function = Función
field_arguments = Argumentos, en JSON
field_origin = Tarea iniciada por
field_called_before = Después de que la tarea haya llamado a
field_condition = Condición (opcional)
field_decision = Decisión
field_rule_reason = Motivo, tal como lo recibe quien llama
field_mode = Modo
field_new_number = Nuevo número
field_preset = Plantilla
field_yaml = Una política en YAML
field_why_it_asks = Por qué se pregunta
field_reason_for_caller = Motivo para quien llama (opcional)
field_only_plugins = Solo estos plugins (opcional)
field_data = Sus datos
change_allowance_end = Volver a preguntar antes de { $function }
change_connection_renew = Reemplazar las credenciales de la conexión { $name }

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
create_team = Crear equipo
nav_approvals = Aprobaciones
nav_manual = Manual
nav_server = Servidor
new_team_lead = Cada equipo tiene sus propios miembros, sus apps, su clave y su registro de auditoría.
nav_plugins = Plugins
nav_policy = Política
nav_jobs = Tareas
demo_notice = Esta es una demostración con datos de ejemplo. Todo se borra cuando termina.
menu = Menú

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
forgot_password = ¿Olvidaste tu contraseña?
send_reset_link = Enviarme un enlace
reset_sent = Si hay una cuenta con esa dirección, ya va en camino un correo con un enlace. El enlace es válido durante una hora.
reset_no_mail = Este servidor no envía correos. Quien lo gestiona puede ponerte una contraseña nueva con este comando:
mail_reset_subject = Elige una nueva contraseña para Countersign
mail_reset_text = Alguien pidió cambiar la contraseña de tu cuenta de Countersign. Si no fuiste tú, ignora este correo. El enlace es de un solo uso y caduca en una hora:
join_title = Únete a { $team }
join_lead = { $inviter } te invita a ti ({ $email }). Tu rol será: { $role }.
join = Unirme al equipo
mail_invitation_subject = Te invitan a { $team } en Countersign
mail_invitation_text = { $name } ({ $email }) te invita al equipo { $team } en Countersign. El enlace es de un solo uso y caduca en siete días:

## Home

what_do_you_need = ¿Qué necesitas?
greeting = Hola, { $name }
home_lead = Lo que está en marcha en este espacio de trabajo y los últimos cambios.
your_apps = Tus apps
recent_changes = Cambios recientes
done_to_account = Alguien con acceso al servidor hizo esto en tu cuenta: { $what }
all_apps = Todas las apps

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
cannot_run_yet = Este servidor aún no puede ejecutarla. Su página dice qué falta.
more_in_catalog = Ver más en el catálogo
app_own_words = Lo que informó la app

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
update_ready = El catálogo tiene otra versión de esta app.
access = Acceso
audience_members = Miembros de este espacio de trabajo
audience_members_hint = Primero inician sesión en Countersign. Los programas de teléfono y de escritorio no pueden hacerlo.
audience_anyone = Cualquiera con los datos de acceso de la app
audience_anyone_hint = Para programas de teléfono y de escritorio. Solo en apps con contraseña.
show_password = Mostrar
qr_code = Código QR de la dirección
local_only = Por ahora, las direcciones de este servidor solo funcionan en el ordenador donde se ejecuta.
history = Historial
log = Log
log_empty = Todavía no se ha escrito nada.
technical_details = Detalles técnicos
removal = Eliminar
update_is_ready = Actualización disponible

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
effect_remove = Se borrarán la app, todo lo guardado en ella y sus copias en este servidor. Las copias en un servicio externo se conservan. No se puede deshacer.
button_start_trial = Iniciar prueba
button_start = Iniciar
button_stop = Detener
button_restart = Reiniciar
button_keep = Conservar
button_remove = Eliminar la app
tick_remove = Entiendo que la app y sus datos se eliminarán para siempre.
change_stop_forbidden = Detener { $name }, porque este espacio de trabajo ya no puede ejecutar apps aquí
change_runner_access = Cambiar dónde puede ejecutar apps { $name }
change_rename_team = Renombrar el equipo
change_delete_team = Eliminar el equipo { $name }
change_delete_account = Eliminar la cuenta
change_invite = Invitar a { $email }
change_revoke_invitation = Revocar la invitación de { $email }
change_join = Unirse al equipo por invitación de { $inviter }
change_member = Cambiar lo que puede hacer { $email }
change_remove_member = Quitar a { $email } del equipo
change_leave = Salir del equipo
change_create_token = Crear el token personal { $name }
change_create_key = Crear la clave de API { $name }
change_revoke = Revocar { $name }
change_file_request = Solicitar: { $title }
change_approve = Aprobar: { $title }
change_reject = Rechazar: { $title }
change_withdraw = Retirar: { $title }
change_plugin_install = Instalar el plugin { $name }
change_plugin_remove = Eliminar el plugin { $name }
change_plugin_configure = Cambiar los ajustes de { $name }
change_plugin_listed = { $name } enumeró sus funciones
change_plugin_drifted = { $name } cambió la descripción de sus funciones
change_plugin_accept = Aceptar las nuevas definiciones de { $name }
change_secret_set = Definir el secreto { $secret } de { $name }
change_secret_remove = Eliminar el secreto { $secret } de { $name }
change_host_approve = Permitir que { $name } acceda a { $host }
change_host_revoke = Impedir que { $name } acceda a { $host }
change_folder_share = Compartir { $folder } con { $name }
change_folder_unshare = Dejar de compartir { $folder } con { $name }
change_policy = Cambiar la política de herramientas ({ $comparison })
change_four_eyes_on = Activar el principio de cuatro ojos
change_four_eyes_off = Desactivar el principio de cuatro ojos
change_call_approve = Aprobar una llamada a { $function }
change_call_allow = Permitir { $function } durante una hora
change_call_deny = Rechazar una llamada a { $function }
tick_remove_plugin = Entiendo que lo que el plugin haya guardado se eliminará para siempre.
runner_local_docker = Docker en este servidor
change_admin_command = Ejecutar countersign admin { $command } en el servidor
change_try_again = Reintentar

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
problem_data_missing = Faltan los datos de la app, así que no se inició vacía. Devuelve los datos o restaura una copia.
problem_check = La app responde a nuestra comprobación con un error ({ $status }). Los detalles están en su página.
job_of_key = Llamadas de { $name }
job_open = Abierta
job_replaced = Sustituida
jobs_lead = Los trabajos largos y las llamadas de cada clave de API. La tarea de una clave termina tras una hora sin actividad.
jobs_empty_title = Aún no hay tareas
jobs_empty_text = Cuando se inicie una app o un agente llame a un plugin, podrás seguirlo aquí.
step_plugin_server = Iniciando el servidor { $server }
problem_plugin_start = Está instalado, pero no se pudo iniciar. { $cause }
call_content = Argumentos y resultado
no_arguments = Sin argumentos.
outcome_done = Listo en { $millis } ms
outcome_failed = Con error
outcome_asked = El plugin pidió más datos
outcome_not_sent = No llegó al plugin
outcome_unknown = No hubo respuesta, así que no se sabe si se ejecutó
outcome_none = No se ha registrado ninguna respuesta

## The built-in runner

tab_runner = Ejecutores
runner_panel = Ejecutor integrado
runner_lead = Ejecuta las apps en esta máquina, cada una en un entorno aislado, con sus propios archivos y sin red.
runner_ready = Listo
runner_unconfined = Este sistema no puede crear entornos aislados y un administrador del servidor decidió ejecutar las apps sin ellos. Las apps pueden leer y modificar todos los datos del servidor.
runner_needs_python = Esto necesita Python 3.10 o posterior con pip en el servidor. En Debian y Ubuntu: apt install python3-pip.
runner_needs_node = Esto necesita Node.js 20 o posterior con npm en el servidor. Lo encuentras en nodejs.org o en los paquetes de tu sistema.
runner_cannot_confine = Este sistema no deja que Countersign cree entornos aislados para las apps ({ $cause }). Permítele usar espacios de nombres de usuario. O bien, para ejecutar las apps sin aislamiento, un administrador del servidor puede iniciarlo con --allow-unconfined.
runner_not_allowed = Este espacio de trabajo aún no puede ejecutar apps en esta máquina. Un administrador del servidor puede permitirlo en «Servidor».
server_lead = Qué espacios de trabajo pueden usar cada ejecutor de esta máquina. Retirarlo detiene allí sus apps y conserva sus datos.
allow_apps = Permitir
forbid_apps = Retirar
runner_needs_conda = Esto necesita un micromamba reciente en el servidor. Lo encuentras en mamba.readthedocs.io.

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
tool_manual_search = Buscar en el manual
you = Tú
conversations = Conversaciones
conversations_lead = Tus últimas 20 en este espacio de trabajo; usa la búsqueda para ver las anteriores. Nadie más puede abrirlas.
conversations_empty_title = No se encontraron conversaciones
conversations_empty_text = Aquí aparece lo que le preguntas al asistente en este espacio de trabajo.
manage_conversations = Buscar y gestionar
field_words = Palabras de la conversación
rename_or_delete = Renombrar o eliminar
delete_conversation = Eliminar la conversación
tick_delete_chat = Entiendo que la conversación se eliminará para siempre.
this_finding = este hallazgo: { $text }
recipe_has_host_access = Un administrador del servidor ha permitido que esta app acceda a la propia máquina: { $what }

## When the model fails

model_wrong_key = OpenRouter no acepta la clave. Un administrador puede guardar otra en Ajustes, sección «IA».
model_no_credit = La cuenta de OpenRouter no tiene saldo. Quien sea titular de la clave puede recargarla en openrouter.ai; luego inténtalo de nuevo.
model_key_limit = La clave alcanzó su límite de gasto. Auméntalo en openrouter.ai e inténtalo de nuevo.
model_rate_limited = El modelo está recibiendo demasiadas solicitudes. Inténtalo de nuevo en { $wait }.
model_unavailable = El proveedor del modelo tiene problemas ahora mismo. Inténtalo de nuevo en un momento.
model_unreachable = No se pudo conectar con OpenRouter. Revisa la conexión a internet del servidor e inténtalo de nuevo.
model_gone = El modelo no está disponible, o no con nuestros ajustes de privacidad. Un administrador puede elegir otro en Ajustes, IA, o para todo el servidor.
model_blocked = El proveedor del modelo se negó a responder. Intenta decirlo de otra forma.
model_too_long = Esta conversación es demasiado larga para el modelo. Empieza una nueva.
model_rejected = El proveedor del modelo rechazó la solicitud. Inténtalo de nuevo o empieza otra conversación.
model_timed_out = El modelo tardó demasiado en responder. Inténtalo de nuevo.
model_interrupted = La respuesta se interrumpió. Inténtalo de nuevo.
model_cut_off = La respuesta era demasiado larga y se cortó. Inténtalo de nuevo o pide menos cosas a la vez.
model_empty = El modelo no respondió. Inténtalo de nuevo.
provider_no_credit = La cuenta en { $name } no tiene saldo o alcanzó su límite. Un administrador puede resolverlo allí.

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
model_aliases = Alias de modelos
aliases_lead = Los agentes piden un alias como «fast», nunca el modelo de un fabricante. El asistente usa «default». Indica un modelo de OpenRouter, o uno de tus proveedores como PROVEEDOR/MODELO.
field_alias = Alias
set_alias = Definir el alias
change_alias_set = Elegir el modelo para el alias { $alias }
change_alias_remove = Eliminar el alias de modelo { $alias }
error_alias = «{ $name }» no sirve como alias de modelo. Usa letras minúsculas, dígitos, guiones y guiones bajos.
error_model_name = Indica el modelo con su fabricante o tu proveedor, una barra y su nombre.

## My account

profile = Perfil
dashboard_and_assistant = Panel y asistente
view_simple = Sencilla
view_detailed = Detallada
new_password_hint = Al menos 8 caracteres. Se cerrarán todas tus sesiones.
button_change_password = Cambiar contraseña
done_by_server_admin = Cambios en tu cuenta desde la línea de comandos del servidor
field_familiarity = ¿Cuánto sabes de tecnología?
familiarity_not_at_all = Nada
familiarity_a_little = Un poco
familiarity_a_lot = Mucho
view_simple_hint = El chat, tus apps y lo que tengas pendiente.
view_detailed_hint = Todo, incluidos los logs, las claves y el registro de auditoría.
personal_tokens = Tokens personales
personal_tokens_lead = Un token actúa en tu nombre, en la línea de comandos y en tus propios scripts. Para un agente, crea mejor una clave de API en los ajustes.
field_token_name = Para qué es el token
token_may_not_approve = Actuar en tu nombre, pero no aprobar
token_may_approve = Actuar en tu nombre y también aprobar
token_may_approve_hint = Puede confirmar tarjetas, aprobar solicitudes y gestionar personas. Nunca lo dejes donde un agente pueda leerlo.
create_token = Crear token
delete_account = Eliminar mi cuenta
delete_account_lead = Se eliminarán tus conversaciones, tus tokens y claves, y tu espacio de trabajo personal. Lo que hiciste en los equipos queda en sus registros de auditoría.
tick_delete_account = Entiendo que mi cuenta y mis conversaciones se eliminarán para siempre.

## Audit trail

audit_lead = Todos los cambios de este espacio de trabajo y quién los hizo.
audit_empty_text = Aquí verás cada cambio, quién lo hizo y qué había antes.
via_console = en la consola
via_api = a través de la API
via_assistant = mediante el asistente
via_shell = en la línea de comandos del servidor
via_server = por el propio servidor
audit_empty_title = No se encontraron cambios
via_mcp = a través de MCP
export_as = Exportar como { $format }
show_everything = Ver todo
field_who = Quién
field_operation = Operación
field_via = Cómo
field_from = Desde (UTC)
field_to = Hasta (UTC)
the_request = ver la solicitud
audit_more_changes = Más cambios, que están en la exportación: { $count }

## Teams

tab_members = Miembros
tab_team = Equipo
members_personal_title = Este espacio de trabajo es solo para ti
members_personal_text = Para compartir apps con otras personas, crea un equipo e invítalas.
all_members = Todos los miembros
role_viewer = Lector
role_member = Miembro
role_admin = Administrador
role_owner = Propietario
role_viewer_hint = Ve y abre apps, pero no cambia nada.
role_member_hint = También inicia, detiene y elimina apps.
role_admin_hint = También gestiona personas y claves, y aprueba solicitudes.
role_owner_hint = Puede hacerlo todo, incluso eliminar el equipo.
role_adjusted = { $role }, personalizado
invite_someone = Invitar a alguien
invite = Invitar
invited = Pendiente
invite_hint_mail = Recibirá por correo un enlace de un solo uso que caduca en siete días.
invite_hint_link = Recibirás un enlace para compartir. Es de un solo uso y caduca en siete días.
field_mail_language = Idioma del correo
single_permissions = Permisos individuales
single_permissions_lead = Añade o quita permisos respecto al rol. Al cambiar de rol, se pierden estos cambios.
permission_added = Añadido
permission_withheld = Quitado
add = Añadir
withhold = Quitar
remove_member = Quitar del equipo
remove_member_lead = Pierde el acceso de inmediato y las claves de API que creó aquí dejan de funcionar. Su cuenta se mantiene.
tick_leave = Entiendo que solo podré volver con una nueva invitación.
delete_team = Eliminar el equipo
delete_team_lead = Primero elimina sus apps. Con el equipo se eliminan las conversaciones que todos tengan en él, sus claves y su registro de auditoría.
tick_delete_team = Entiendo que el equipo y todo lo que contiene se eliminarán para siempre.

## Permissions

permission_apps_read = Ver y abrir apps
permission_apps_write = Iniciar, detener y eliminar apps
permission_settings_read = Ver los ajustes y los miembros
permission_settings_write = Cambiar los ajustes
permission_models_manage = Cambiar la clave del asistente
permission_changes_review = Aprobar y rechazar solicitudes
permission_audit_read = Leer el registro de auditoría
permission_keys_create = Crear claves de API
permission_keys_manage = Ver y revocar las claves de API de todos
permission_members_manage = Invitar y gestionar miembros
permission_workspace_delete = Eliminar el equipo
permission_plugins_write = Instalar y modificar plugins
permission_secrets_read = Ver qué secretos existen
permission_secrets_write = Definir secretos
permission_connections_manage = Gestionar conexiones
permission_governance_read = Ver la política de herramientas
permission_governance_write = Cambiar la política de herramientas
permission_findings_read = Ver los hallazgos
permission_usage_read = Ver el gasto
permission_budgets_write = Definir presupuestos
permission_notifications_manage = Gestionar notificaciones
permission_calls_approve = Aprobar llamadas a herramientas retenidas
permission_jobs_run = Iniciar tareas de agentes
permission_jobs_read = Leer las tareas de todos

## API keys

tab_keys = Claves de API
keys_lead = Una clave de API es para un agente. Solo funciona en este espacio de trabajo, no puede hacer más que quien la creó y sus cambios solo se presentan como solicitudes.
key_name_hint = El nombre del agente, tal como aparecerá en las solicitudes y en el registro de auditoría.
key_may_ask = Consultar y solicitar cambios
key_may_ask_hint = Cada cambio espera en «Aprobaciones» hasta que una persona lo apruebe.
key_may_look = Solo consultar
create_key = Crear clave
connect_agent = Conectar un agente
connect_lead = Sustituye KEY por tu clave.
connect_more = Más sobre los plugins y la pasarela
only_plugins = solo { $names }
only_plugins_hint = Sus nombres, separados por comas. Déjalo vacío para incluirlos todos.
connect_see = Ver las líneas para pegar en Claude Code, Cursor y VS Code
tab_connect = Conectar
connect_step_key = 1. Crea una clave
connect_step_paste = 2. Pega esto en tu cliente
connect_addresses = Direcciones
connect_all = Las funciones de todos los plugins
connect_one = Un plugin, con sus recursos y prompts
connect_assistant = Las herramientas del asistente

## Approvals

tab_changes = Cambios
approvals_empty_title = No tienes nada pendiente
approvals_empty_text = Cuando un agente quiere cambiar una app o un cambio necesita un segundo administrador, la solicitud espera aquí.
requests_waiting =
    { $count ->
        [one] 1 solicitud espera aprobación.
       *[other] { $count } solicitudes esperan aprobación.
    }
review = Revisar
earlier = Anteriores
request_of_several = { $count } cambios
request_waiting = Pendiente
request_approved = Aprobada
request_approved_with_refusal = Aprobada, no todo fue posible
request_rejected = Rechazada
request_withdrawn = Retirada
request_has_moved = Hubo cambios desde que se hizo esta solicitud. Abajo verás lo que pasaría si se aprobara ahora.
request_partly_refused = No se aplicó todo: { $reason }
field_requester = Solicitante
field_their_reason = Su motivo
field_decided_by = Decisión de
field_note = Nota
field_note_optional = Nota para quien lo solicitó (opcional)
call_needs = Necesita el permiso { $permission }
call_applied = Aplicado
call_refused = No fue posible: { $reason }
call_would_be_refused = Esto no sería posible: { $reason }
tick_several = Entiendo que varios de estos cambios no se pueden deshacer.
approve = Aprobar
reject = Rechazar
withdraw = Retirar
tab_calls = Llamadas
calls_empty_text = Cuando la política dice «Preguntar», la llamada espera aquí con sus argumentos.
held_approved = Aprobada, aún sin ejecutar
held_used = Aprobada y ejecutada
held_denied = Rechazada
see_the_job = Ver sus otras llamadas
allow_for_an_hour = Permitir esta función durante una hora
deny = Rechazar
self_approved = Aprobada por quien la solicitó
request_is_void = Ya no se puede aplicar nada de esto. Recházala y, si aún hace falta, que se solicite de nuevo.
held_setback = Se aprobó, pero no llegó a su plugin: { $cause } Quien llama puede reintentarlo mientras dure la aprobación.
allowances = Permitido durante una hora
end_allowance = Volver a preguntar

## Plugins

plugins_lead = Servidores MCP que pueden usar tus agentes. Tu política decide sobre cada llamada.
plugins_empty_title = Aún no hay plugins
plugins_empty_text = Un plugin da funciones a los agentes, como leer archivos o enviar correos.
add_plugin = Añadir plugin
tab_installed = Instalados
tab_functions = Funciones
tab_configure = Configurar
install = Instalar
plugin_failing = No se puede iniciar
plugin_unlisted = Sus funciones aparecerán cuando un ejecutor las enumere. Hasta entonces, se pregunta a una persona en cada llamada.
count_of_functions =
    { $count ->
        [one] 1 función
       *[other] { $count } funciones
    }
sometimes = En algunos casos:
label_it = Etiquetar
label_of = Etiquetar { $function }
label_reset = Volver a lo que declara
definitions_changed = Definiciones modificadas
definitions_changed_lead = El servidor ahora describe estas funciones de otra forma. Hasta que aceptes las nuevas definiciones, se pregunta en cada llamada y los clientes ven las anteriores.
accept_definitions = Aceptarlas
see_the_difference = Ver la diferencia
hooks = Hooks
hook_summary = Se le consulta antes de cada llamada que coincida con { $functions }, y tiene { $millis } ms para responder.
secrets = Secretos
secret_is_set = Definido
secret_not_set = Sin definir
remove_secret = Eliminar el secreto
value_not_visible = No puedes ver su valor
state_not_visible = No puedes ver su estado
reaches = Hosts accesibles
reaches_lead = Puede acceder a estos hosts y a ningún otro.
reaches_nothing = No puede acceder a ningún host.
approve_host = Aprobar el host
shared_folders = Carpetas compartidas
shared_folders_lead = Aparte de su propia carpeta, solo ve lo que un administrador del servidor comparta aquí.
share_folder = Compartir la carpeta
remove_plugin = Eliminar el plugin
remove_plugin_lead = Con él se eliminan sus ajustes y secretos. Tus reglas para él se mantienen y vuelven a aplicarse si se reinstala.
finding_blocked = { $name } intentó acceder a { $host }, que no está aprobado, y se le bloqueó.
finding_changed =
    { $count ->
        [one] { $name } cambió la definición de una función, y ahora se pregunta antes de usarla.
       *[other] { $name } cambió las definiciones de { $count } funciones, y ahora se pregunta antes de usarlas.
    }
finding_missing_secret = { $name } necesita el secreto «{ $secret }».
finding_missing_setting = { $name } necesita el ajuste «{ $setting }».
all_findings = Todos los hallazgos
see_the_update = Ver la actualización
what_to_do = Qué hacer

## A plugin's files

error_in_file = { $file }: { $problem }
file_at_line = línea { $line }: { $cause }
file_missing = Ese archivo no está en la raíz de la carpeta.
file_not_utf8 = No es texto UTF-8. Guárdalo como UTF-8.
file_not_base64 = Su contenido no está en Base64.
file_path = Un archivo no puede tener esta ruta.
manifest_name = «{ $name }» no sirve como nombre aquí. Usa hasta { $limit } letras minúsculas y dígitos, con guiones en medio, y que no sea «countersign».
manifest_value_name = «{ $name }» no sirve como nombre de un ajuste o un secreto. Usa letras, dígitos, guiones y guiones bajos.
manifest_too_many = El límite de { $what } es { $limit }.
manifest_server_twice = Hay dos servidores llamados { $server }.
manifest_server_kind = El servidor { $server } necesita «url», con o sin «headers», o bien «command», con o sin «env».
manifest_url = La «url» del servidor { $server } debe empezar por https:// o http://, y no llevar contraseñas ni secretos antes de la ruta.
listing_too_large = Un plugin puede tener hasta { $count } funciones, descritas en { $bytes } bytes como máximo.
listing_tool = La herramienta «{ $tool }» del servidor { $server } necesita un inputSchema y un nombre de hasta 128 caracteres sin *, ? ni comas. Su definición puede tener hasta 64 niveles.
listing_tool_twice = Los servidores { $one } y { $other } ofrecen ambos la herramienta { $tool }.
one_of = uno de estos valores: { $choices }
text_up_to = un texto de hasta { $limit } caracteres
number_with_point = un número como 12 o 0.5
manifest_version = «{ $what }» debe tener la forma 1.0.0.
manifest_secret_exposed = { $name } solo puede ir en env, headers, url o los argumentos de un paquete, porque en cualquier otro sitio otros podrían leerlo.
manifest_package = El servidor { $server } debe pasar a npx o uvx un paquete del registro, sin opciones inusuales.
manifest_condition = La condición «{ $text }» no es correcta: { $problem }
manifest_suggestion = Cada regla de { $what } necesita un motivo, o bien el efecto «judge» con una pregunta.
manifest_flow = El flujo { $name } necesita al menos un agente y un nombre que no tenga ningún agente.
manifest_trigger = El disparador { $name } necesita exactamente uno de estos campos: event, schedule o channel.
manifest_uses = «{ $name }» debe nombrar una función de otro plugin, como mail.send.
manifest_reads = «{ $name }» debe ser setup, records:NAME o results:PLUGIN.
error_schedule = «{ $schedule }» no es una programación. Usa los cinco campos de cron, como 0 7 * * 1.
change_private_hosts = Cambiar qué hosts privados se pueden alcanzar

## When a plugin fails

breakdown_exited = Se detuvo antes de responder.
breakdown_timeout = No respondió en { $wait }.
breakdown_too_large = Envió un mensaje de más de { $limit } bytes.
breakdown_flood = Seguía enviando datos sin responder, así que se le detuvo.
breakdown_endless_list = Su lista no termina nunca.
breakdown_fault = Respondió con un error: { $message }
breakdown_status = Respondió con el estado HTTP { $status } y sin ningún mensaje MCP.
breakdown_credentials = No se aceptaron las credenciales del plugin.
breakdown_needs = Necesita un valor para { $name }, en «Configurar».
breakdown_header = La cabecera { $name } contiene un carácter que no se puede enviar.
breakdown_pausing = { $cause } Se volverá a intentar en { $wait }.

## What a caller is told

call_was_refused = Denegada: { $reason } (tarea { $job })
call_pending = Pendiente: esta llamada no se ha ejecutado y espera la aprobación de una persona ({ $reason }). Puede responder en { $url } . Cuando lo haya hecho, repite la llamada con los mismos argumentos o reanúdala con su id, { $call }. (tarea { $job })
call_not_sent = La llamada no llegó al plugin { $name }, así que no se hizo nada. { $cause } (tarea { $job })
call_outcome_unknown = Se desconoce el resultado: el plugin { $name } recibió la llamada y puede haberla ejecutado. { $cause } Compruébalo antes de repetirla. (tarea { $job })
call_no_subscription = La política no permite todos los recursos de este plugin, así que no es posible suscribirse a ninguno.
call_unrecorded = Denegada: la llamada no se pudo registrar, así que no se hizo. Inténtalo de nuevo más tarde.
call_not_resumable = Esta clave no tiene ninguna llamada retenida con ese id. Puede que ya se haya ejecutado o que haya caducado.
call_resume_needs_id = Indica el id de la llamada en espera en el argumento «call».

## The tool policy

policy_lead = La primera regla que coincide decide sobre la llamada. Si no hay ninguna, deciden las sugerencias y declaraciones del propio plugin.
policy_empty_title = Aún no hay reglas
policy_empty_text = Las funciones que solo leen están permitidas. Para todas las demás, y para cualquiera que envíe algo al exterior, se pregunta a una persona.
policy_learn = Cómo funcionan las reglas
tab_rules = Reglas
tab_try = Probar una llamada
decision_allow = Permitir
decision_ask = Preguntar
decision_refuse = Denegar
group_read = Lectura
group_write = Escritura
group_sends_out = Envía al exterior
group_destructive = Destructiva
group_unknown = Desconocida
group_private_data = Lee datos privados
group_outside_input = Recibe datos externos
always_asks = Siempre pregunta
origin_person = una persona
origin_api_key = una clave de API
origin_schedule = una programación
origin_event = un evento
origin_mention = una mención
comparison_stricter = más estricta
comparison_same = las mismas decisiones
comparison_looser = más permisiva
reason_read_only = solo lectura
reason_writes = la función escribe
reason_sends_out = la función envía algo al exterior
reason_destructive = su autor marcó la función como destructiva
reason_unknown = la función no indica qué hace
reason_labelled = un administrador etiquetó la función así: { $label }
reason_requires_approval = lo establece el plugin
reason_changed = su definición cambió y nadie la ha aceptado aún
reason_suggested = { $reason } (sugerencia de { $plugin })
reason_hook = { $reason } (según { $plugin })
reason_hook_failed = el plugin de política { $plugin } no arrancó, falló o no dio una decisión
reason_allowance = { $who } la permitió durante una hora
reason_denied = { $who } rechazó esta llamada
reason_denied_because = { $who } rechazó esta llamada: { $note }
reason_too_many_held = ya hay { $limit } llamadas de esta clave esperando aprobación
presets = Plantillas
add_preset = Añadir la plantilla
preset_ask_destructive = Preguntar antes de cada llamada destructiva
preset_ask_sending_out = Preguntar antes de enviar algo al exterior
preset_ask_sending_after_private_data = Preguntar antes de enviar al exterior si la tarea ya leyó datos privados
preset_ask_unattended_changes = Preguntar antes de cualquier cambio en una tarea iniciada por una programación, un evento o una mención
preset_refuse_unknown = Denegar las funciones que no indican qué hacen
rule_number = Regla { $number }
rule_sentence = { $effect }: { $scope }
rule_group = el grupo «{ $group }»
rule_caller = si llama { $caller }
rule_origin = en tareas iniciadas por { $origins }
rule_after = tras usar { $functions }
rule_condition = cuando { $condition }
rule_reason = con el motivo «{ $reason }»
rule_in_shadow = en modo sombra
rule_needs_reason = Necesita un motivo, que se comunica a quien llama.
rule_allows_trait = Solo una regla que pregunta o deniega puede nombrar private_data u outside_input.
rule_caller_form = Quien llama se indica con el id de una clave (key-…), el correo de una persona o agent:plugin.agent.
rule_more = Solo según quién llama o en qué tarea
rule_is_on = Esta regla está activa
rule_place = Posición
rule_covers =
    { $count ->
        [0] Aún no coincide con ninguna función instalada.
       *[other] Se aplica a { $functions }
    }
add_rule = Añadir regla
add_rule_lead = Se coloca antes de todas las demás reglas.
save_rule = Guardar la regla
check_rule = Comprobar
move_rule = Mover
remove_rule = Eliminar la regla
turn_rule_on = Activar la regla
turn_rule_off = Pasarla a modo sombra
mode_on = Activa
mode_shadow = Sombra
mode_shadow_hint = Aún no decide nada. Ves lo que habría hecho y la activas cuando lo tengas claro.
shadow_would = Una regla en modo sombra habría dicho:
functions_hint = Nombres como mail.send, patrones como mail.* o los grupos read, write, sends_out, destructive y unknown, separados por comas.
caller_hint = El id de una clave o el correo de quien la creó.
try_lead = Mira qué decidirían las reglas sobre una llamada. No se ejecuta nada, así que no se consulta a los plugins de política; estos pueden ser más estrictos.
try_more = Quién llama y en qué tarea
try_it = Probar
replay_title = Lo que habría cambiado en la última semana
replay_no_calls = No hubo llamadas en la última semana, así que no hay nada que simular.
replay_summary =
    { $calls ->
        [one] La decisión sería distinta en { $changed } de 1 llamada.
       *[other] La decisión sería distinta en { $changed } de { $calls } llamadas.
    }
replay_by_day = Por día
replay_by_function = Por función
replay_by_rule = Por regla
replay_no_rule = Ninguna de tus reglas
replay_examples = Ejemplos
version_number = Versión { $number }
restore_version = Volver a esta versión
policy_as_file = La política como archivo
import_policy = Importar
import_hint = Pega un archivo exportado. Sustituye todas las reglas y etiquetas.
four_eyes = Principio de cuatro ojos
four_eyes_on = El principio de cuatro ojos está activado. Todo lo que relaje la política o cambie quién puede revisar espera a un segundo administrador, y lo mismo ocurre al desactivarlo.
four_eyes_off = Con el principio de cuatro ojos, todo lo que relaje la política o cambie quién puede revisar espera a un segundo administrador.
duty_rules = Reglas de separación
duty_rule = Regla de separación
duties_lead = Pares de funciones que un mismo agente no debería tener a la vez. Se comprueban cada vez que un plugin se instala, se actualiza o recibe más concesiones.
add_duty = Añadir regla de separación
field_duty_one = Estas funciones
field_duty_other = No junto con
field_duty_mark = Si un agente fuera a tener ambas
mark_flag = Avisar
duty_sentence = { $mark }: { $one } junto con { $other }. { $reason }
duty_held = El agente { $agent } tendría { $one } y { $other }, que según la regla de separación { $number } no deben ir juntas: { $reason }
error_duty = Denegado. { $pair }
reason_hook_late = el plugin de política { $plugin } no respondió a tiempo
reason_hook_undeclared = el plugin de política { $plugin } respondió «{ $decision }», que no ha declarado

## Conditions

flaw_at = En el carácter { $position }: { $problem }
flaw_syntax = «{ $text }» no puede ir aquí.
flaw_unfinished = La condición termina antes de tiempo.
flaw_type = Esto es { $found }, pero se necesita { $wanted }.
flaw_usage = «{ $name }» no se usa así. El manual explica cómo hacerlo.
flaw_pattern = Debe ser una expresión regular válida, entre comillas.
flaw_too_long = Una condición puede tener { $limit } caracteres como máximo.
flaw_too_deep = Esto tiene demasiados niveles de anidación. Divídelo en varias reglas.
flaw_too_much = Esto suma o enumera demasiados valores. Divídelo en varias reglas.
shape_bool = true o false
shape_number = un número
shape_text = un texto
shape_time = una fecha y hora
shape_span = una duración
shape_list = una lista
shape_record = algo con campos
flaw_no_memory = El servidor no tiene memoria suficiente para comprobar esto ahora.
flaw_single_equals = Escribe == para comparar.

## Connections

connections = Conexiones
connection = Conexión
connections_lead = Una conexión es una cuenta en un servicio externo. Una app o un plugin solo puede usarla cuando se la das.
connection_called = Conexión «{ $name }»
no_connection_yet = El espacio de trabajo aún no tiene una conexión de este tipo.
add_mail_server = Añadir servidor de correo
field_mail_server = Servidor de correo
field_sender = Remitente
field_encryption = Cifrado
unencrypted = Ninguno
test_connection = Probar
connection_works = Funciona.
change_connection_add = Añadir la conexión { $name }
change_connection_remove = Eliminar la conexión { $name }
change_plugin_connect = Asignar una conexión a { $name }
finding_missing_connection = { $name } necesita la conexión «{ $connection }».
error_needs_port = Indica un solo servidor con su puerto, como smtp.example.com:587.
error_sender = El remitente debe ser una dirección de correo.
tick_forget_backups = Entiendo que las copias guardadas allí ya no se podrán restaurar desde aquí.

## A plugin's source

inspect = Revisar
source_hint = hub:NAME, un repositorio git o la URL de un servidor MCP o de un server.json
more_sources = Pegar un archivo o indicar un nombre
field_pasted = Texto de un archivo
pasted_hint = Un .mcp.json, un server.json o un plugin.toml. Los tokens que contenga no se guardan: se te pedirán.
plugin_name_hint = Elige entre varios plugins o servidores, o da nombre a uno que no lo tiene.
find_a_plugin = Buscar un plugin
indexes = Otros índices
indexes_lead = Un índice es un repositorio git con carpetas de plugins o un marketplace de Claude Code. Sus plugins aparecen arriba.
field_repository = URL del repositorio
add_index = Añadir el índice
read_again = Volver a leer
change_index_add = Añadir el índice { $name }
change_index_remove = Eliminar el índice { $name }
error_source = Un origen es hub:NAME o una dirección https:// sin contraseña. Las carpetas se instalan desde la línea de comandos.
error_source_needed = Este plugin se subió, así que su nueva versión necesita un origen.
error_source_large = El origen supera el límite de { $bytes } bytes o tiene demasiados archivos.
error_redirects = El origen no deja de redirigir a otro sitio.
error_git = No se pudo descargar el repositorio. git respondió: { $said }
error_archive = El archivo comprimido está dañado: { $cause }
error_no_plugin_there = Ahí no hay ningún plugin: ni plugin.toml, ni plugin o marketplace de Claude Code, ni server.json, ni .mcp.json con un servidor.
error_other_plugin = Este origen contiene el plugin { $name }, no { $other }.
error_choose_name = Este origen contiene varios. Indica el nombre de uno: { $names }
error_choose_source = Está en varios índices. Elige uno: { $sources }
error_entry_elsewhere = Este plugin está en otro repositorio. Inspecciónalo mejor en un servidor.
error_entry_missing = Según el marketplace, { $name } está en «{ $path }», pero ahí no hay nada. Indica el repositorio entero como origen.
error_index_url = Un índice es la dirección https:// de un repositorio git.
error_index_entries = Un índice necesita un nombre y entre 1 y { $limit } plugins.
error_nothing_runs = Nada de este origen puede ejecutarse aquí. { $causes }
error_no_program = El servidor no tiene ningún programa llamado { $program }.
file_link_out = Este enlace lleva fuera del origen.
import_left_out = Se omite el servidor { $server }: { $cause }
import_transport = Usa el transporte «{ $name }». Aquí solo funcionan stdio y Streamable HTTP.
import_registry = Es un paquete de tipo «{ $name }». Aquí solo funcionan los servidores de npm y PyPI y los plugins en repositorios git.
import_program = Se inicia con { $name }. Aquí solo funcionan npx, uvx, node, python y los programas del propio sistema.
import_not_published = Lo que pasa a npx o uvx no es un paquete publicado o lleva una opción que aquí no se conoce.
import_no_file = Ejecuta «{ $name }», que no está entre los archivos del origen.
import_no_command = No tiene ni «command» ni «url».
import_oauth = Inicia sesión con OAuth, que aquí no funciona. Si admite un token, añádelo como cabecera.
import_secret_dropped = El origen contenía un valor para { $name }. No se guardó: introdúcelo como secreto.
import_no_hosts = El origen no indica qué hosts necesitan sus servidores, así que no acceden a ninguno. Cada host al que intenten acceder se propone para su aprobación.
import_nothing_registered = No nombra ningún paquete ni servidor remoto.
import_skills = Se omiten sus skills.
tick_handover = Esto no procede de donde vino la versión instalada ({ $source }). Recibe sus secretos, conexiones, concesiones, hosts y carpetas.
note_loosened = Esta versión relaja la decisión sobre estas funciones, lo que requiere un motivo: { $names }
field_loosened = Se decide con menos rigor
error_too_many_named = Un espacio de trabajo puede tener hasta { $limit } de estos.
error_named_taken = El nombre { $name } ya está en uso.
note_unpinned = { $name } no indica una versión exacta, así que se instala la más reciente del registro de paquetes.

## Reviewing a plugin

review_title = Revisar { $name }
needs = Necesita
may_do = Puede hacer
update = Actualizar
redraw = Actualizar la revisión
count_of_values =
    { $count ->
        [one] 1 valor
       *[other] { $count } valores
    }
count_of_grants =
    { $count ->
        [one] 1 concesión
       *[other] { $count } concesiones
    }
count_of_hooks =
    { $count ->
        [one] 1 hook
       *[other] { $count } hooks
    }
count_of_flags =
    { $count ->
        [one] 1 aviso
       *[other] { $count } avisos
    }
count_of_hosts =
    { $count ->
        [one] 1 host
       *[other] { $count } hosts
    }
count_of_new_hosts =
    { $count ->
        [one] 1 host nuevo
       *[other] { $count } hosts nuevos
    }
count_of_starts =
    { $count ->
        [one] 1 forma de iniciar tareas
       *[other] { $count } formas de iniciar tareas
    }
not_listed_yet = Aún sin enumerar
needs_nothing = No necesita nada de ti.
secret = Secreto
setting = Ajuste
secret_left_for_later = Alguien con secrets.write lo define después de la instalación.
model_for_alias = Modelo para el alias «{ $alias }»
alias_missing = Sus agentes piden este alias y el espacio de trabajo no lo tiene. Indica un modelo de OpenRouter o de tu propio proveedor.
grants = Concesiones
grant_noun = Concesión
grant = Conceder
granted = Concedido
granted_only = Concedido solo: { $names }
not_granted = No concedido
grant_of = { $grant }: { $names }
grant_uses = Sus agentes llaman a funciones de otros plugins
grant_provides = Rellena registros
grant_reads = Lee
grant_model = Llama a modelos en nombre de la tarea que lo llamó
grant_hooks = Sus hooks y comandos importados
imported_lead = Se escribieron para Claude Code. Ninguno se ejecuta si no se concede.
commands = Comandos
find_a_function = Buscar una función
more_functions = Hay { $count } más. Usa la búsqueda para verlas.
no_functions = No tiene funciones.
granted_functions = Funciones de otros plugins, solo para sus propios agentes
switch_whole_group = Todo el grupo: { $group }
ask_set_by_plugin = Preguntar, lo establece el plugin
judge = Evaluar
judge_unavailable = «Evaluar» aún no está disponible.
judge_question = El plugin sugiere una evaluación automática. Aún no existe, así que se pregunta a una persona: { $question }
function_new = Nueva
function_reset = Ahora hace más: restablecida
server_unlisted = { $server }: sus funciones aparecerán cuando un ejecutor las enumere. Hasta entonces, se pregunta a una persona en cada llamada.
what_agents_combine = Qué combinan sus agentes
combination_flag = El agente { $agent } combina datos privados, datos externos y envíos al exterior.
combination_read = la concesión para leer { $name }
sends_unasked = Envía sin preguntar
switch_to_ask = Pasarlas a «Preguntar»
no_combination = Ningún agente tiene avisos.
flags_lead = Los avisos señalan combinaciones que conviene revisar. Que no haya avisos no significa que un agente sea seguro.
hosts = Hosts
host_needs_approval = Debe aprobarlo un administrador
host_serves_public_files = Sirve archivos que cualquiera puede publicar.
what_starts_jobs = Inicia tareas
start_trigger = { $cause } inicia { $name }
start_flow = El flujo { $name } ejecuta { $agents }
trigger_event = el evento { $event }
trigger_channel = una mención en { $channel }
trigger_schedule = la programación { $schedule }
install_waits = Accede a un host nuevo, así que espera aprobación. Los secretos que introduzcas ahora no se guardan.
switches_stricter = Estos selectores no relajan nada y se aplican de inmediato.
switches_looser = Estos selectores relajan la política. Con el principio de cuatro ojos activado, esperan a un segundo administrador.
plugin_is_installed = { $name } está instalado
plugin_waits = { $name } espera aprobación
steps_remain = Quedan algunos pasos. Quien tenga el permiso de un paso puede ejecutar su comando.
steps_after_approval = Aún no se ha instalado nada ni se ha guardado ningún secreto. Tras la aprobación, ejecuta los demás comandos en orden, o haz lo mismo en la configuración del plugin.
step_done = Listo
step_remaining = Pendiente
step_needs = Necesita { $permission }
step_switches = Aplicar los selectores de { $name }
see_the_request = Ver la solicitud
open_plugin = Abrir { $name }
confirm_install = ¿Instalar { $name } y conceder lo que aparece como concedido?
confirm_update = ¿Actualizar { $name } y conceder lo que aparece como concedido?
count_of_remaining_steps =
    { $count ->
        [one] Queda 1 paso.
       *[other] Quedan { $count } pasos.
    }
save_switches = Guardar los selectores
see_the_switches = Ver los selectores
switches_offered_lead = Sus funciones no se conocían cuando se instaló. Revisa sus selectores y guárdalos.
configuration_path_lead = Un cambio más estricto se aplica de inmediato. Uno más permisivo necesita un motivo y un segundo administrador.
agents = Agentes
field_model_of = Alias de modelo de { $agent }
field_schedule_of = Programación de { $name }
schedule_hint = Los cinco campos de cron, en UTC, u «off»
field_monthly_budget = Presupuesto mensual
budget_hint = En dólares estadounidenses. Si lo dejas vacío, no tendrá presupuesto propio.
update_hint = Déjalo vacío para volver a descargarlo del mismo origen.
review_update = Revisar la actualización
export_configuration = Exportar la configuración
field_content = Contenido
field_reset = Recupera su valor predeterminado, más estricto
field_asks_until_switched = Pregunta hasta que se aplique su selector
change_plugin_update = Actualizar el plugin { $name }
change_plugin_grant = Conceder a { $name } lo que pide
change_plugin_revoke = Retirar una concesión a { $name }
change_plugin_config = Cambiar la configuración de { $name }
finding_switches_offered = { $name } enumeró sus funciones y nadie ha revisado sus selectores.
reason_your_switch = tu selector
reason_switch_pending = se eligió un selector para la función y aún no se ha aplicado
reason_reset = La función hace más desde la versión { $version }
error_switch_reason = Un selector necesita un motivo.
error_no_switch = { $function } no tiene selector: el plugin indica que siempre necesita aprobación.
error_group_unlisted = El selector del grupo { $group } no se puede cambiar hasta que se enumeren las funciones del plugin. Indica funciones concretas.
error_empty_file = El archivo está vacío.
error_no_grant = Indica al menos una concesión que cambiaría con esto.
suggested_once_listed = Cuando se enumeren sus funciones, se aplicará la regla del propio plugin: { $rule }
host_is_open = Se sabrá al elegir su ajuste o conexión, y entonces se aprobará
count_of_open_hosts =
    { $count ->
        [one] 1 host que tú eliges
       *[other] { $count } hosts que tú eliges
    }

## Agents and their jobs

agents_lead = Los agentes vienen con los plugins. La política de herramientas decide sobre cada llamada que hacen.
agents_empty_title = Aún no hay agentes
agents_empty_text = En el hub hay agentes que resumen reuniones, les dan seguimiento y revisan un sitio web.
flow = Flujo
high_risk = Riesgo alto
field_agent = Agente
field_plugin = Plugin
field_owner = Equipo responsable
field_owner_of = Equipo responsable de { $agent }
field_cost = Coste
field_task = ¿En qué debe trabajar?
task_hint = El proveedor del modelo recibe este texto.
also_started_by = También lo inicia
start_job = Iniciar
stop_job = Detener la tarea
the_task = Encargo
cost_and_tokens =
    { $count ->
        [one] { $cost } por un token
       *[other] { $cost } por { $count } tokens
    }
job_held = Espera aprobación
job_is_private = Lo que esta tarea leyó y escribió solo lo ven quien la inició y quienes tienen el permiso jobs.read.
job_stopped_by = Detenida por { $who }.
change_job_stop = Detener una tarea de { $name }
reason_not_granted = A este agente no se le concedió eso.
call_expired = Nadie respondió a tiempo, así que no se hizo la llamada.
call_cut_short = El servidor se detuvo durante esta llamada, que puede haberse ejecutado. Compruébalo antes de repetirla.
error_agent_gone = El agente { $name } no está instalado.
error_job_over = Esta tarea ya terminó.
error_task = Di en qué debe trabajar el agente, en { $limit } caracteres como máximo.
error_too_many_jobs = Hay { $limit } tareas en curso o en espera. Detén algunas o inténtalo de nuevo cuando terminen.
error_model_not_granted = A este plugin no se le concedieron llamadas a modelos.
error_records_limit = Una colección admite como máximo { $count } registros, de hasta { $bytes } bytes cada uno.
step_model_busy = El proveedor del modelo está saturado. Se reintentará en { $wait }.

## Events that start agents

event_sources = Fuentes de eventos
event_sources_lead = Una app o un sistema externo envía eventos firmados a su dirección de aquí, y se inician los agentes que los esperan. A una app se le da una fuente en sus ajustes.
field_only_events = Solo estos tipos de evento (opcional)
all_events = Todos los eventos
add_event_source = Añadir fuente
change_event_source_add = Añadir la fuente de eventos { $name }
change_event_source_remove = Eliminar la fuente de eventos { $name }
error_signature = La firma de la solicitud falta, es incorrecta o tiene más de cinco minutos.
error_event_type = El evento necesita un «type» que esta fuente pueda enviar.
error_event_replayed = Ya llegó un evento con este id.

## Evals and the quality gate

job_gate = Comprobar { $name } { $version } con sus evals
step_eval = Ejecutando { $file }
change_gate_passed = { $name } { $version } superó sus evals y está en uso
change_gate_stopped = { $name } { $version } no superó sus evals y se detuvo
plugin_not_updated = { $name } no se ha actualizado
gate_still_running = Sus evals siguen en curso. La actualización se aplicará cuando las supere.
gate_stopped = Una eval falló, así que se mantiene la versión instalada. { $cause }
eval_needs_result = En una eval solo se llama a los servidores locales del propio plugin. Dale un «result» a esta llamada.
eval_call_failed = La llamada a { $function } falló: { $cause }
eval_not_called = Había que llamar a { $function } y no se hizo.
eval_was_called = No había que llamar a { $function } y se hizo.
eval_did_not_fail = Una llamada a { $function } debía fallar y ninguna falló.
eval_result_lacks = Ningún resultado contiene «{ $text }».
eval_answer_lacks = La respuesta no contiene «{ $text }».
eval_out_of_turns = Los turnos grabados se acaban antes de que el agente responda.
error_live_key = Una ejecución en vivo necesita una clave de OpenRouter en OPENROUTER_API_KEY.
eval_call_answered = { $function } respondió

## Model providers

providers = Tus propios proveedores
providers_lead = Añade un servidor con la API de OpenAI, como Ollama, llama.cpp o vLLM. Lo usan los alias que lo nombran.
add_provider = Añadir proveedor
provider_url_hint = Por ejemplo, http://localhost:11434/v1. Si la dirección es de una red privada, el administrador del servidor debe permitirla antes.
field_provider_key = Clave de API (opcional)
field_input_price = Precio de un millón de tokens de entrada
field_output_price = Precio de un millón de tokens de salida
key_provider = El asistente usa un proveedor propio de este espacio de trabajo.
change_provider_add = Añadir el proveedor { $name }
change_provider_remove = Eliminar el proveedor { $name }
change_alias_seed = Definir los alias estándar
provider_refuses_key = El proveedor { $name } rechaza su clave. Un administrador puede volver a añadirlo con una nueva en Ajustes.
provider_unreachable = El proveedor { $name } no responde. Comprueba que está en marcha e inténtalo de nuevo.
provider_lacks_model = El proveedor { $name } no tiene este modelo. Un administrador puede cambiar el alias en Ajustes.
error_provider_name = Usa hasta 40 letras minúsculas, dígitos y guiones.
error_provider_key = El proveedor rechaza esta clave.
error_provider_models = { $url } no muestra ningún modelo. Comprueba la dirección y que el servidor está en marcha.
error_provider_gone = El alias { $alias } nombra al proveedor { $name }, que se eliminó. Un administrador puede cambiarlo en Ajustes.
error_no_provider = Primero añade un proveedor o una clave de OpenRouter.
error_no_alias = Este espacio de trabajo no tiene el alias de modelo { $alias }. Un administrador puede definirlo en Ajustes.
error_model_not_allowed = La clave del servidor no sirve para el modelo { $model }. En Ajustes, un administrador puede guardar una clave propia del espacio de trabajo o cambiar el alias.

## Spend

nav_spend = Gasto
spend_lead = Lo que cuestan las llamadas a modelos del asistente y los agentes. Los días y los meses se cuentan en UTC.
see_the_spend = Ver lo que cuesta
spend_summary = Llamadas: { $calls } · Tokens: { $tokens }
this_month = Este mes
by_day = Por día
by_agent = Por agente
by_person = Por persona
by_model = Por modelo
unattended = Programaciones y eventos
budget = Presupuesto
budget_lead = Al 80 %, un hallazgo te avisa. Al 100 %, se rechazan las llamadas a modelos hasta el mes siguiente; los botones y los comandos rápidos siguen funcionando.
spent_of = Gasto de este mes: { $spent } de { $amount }
within_budget = Dentro del presupuesto
nearly_spent = Casi agotado
all_spent = Agotado
budget_is_spent = Se agotó el presupuesto mensual de { $amount } de este espacio de trabajo. Un administrador puede aumentarlo en «Gasto». Los botones y los comandos rápidos siguen funcionando.
plugin_budget_is_spent = Este mes se agotó el presupuesto de { $amount } para el plugin { $name }. Un administrador puede aumentarlo en la pestaña «Configurar» del plugin.
cap_is_spent = Este mes ya alcanzaste tu límite de { $amount } con la clave del servidor. El administrador del servidor puede aumentarlo, o el espacio de trabajo puede usar una clave propia.
change_budget_set = Definir el presupuesto mensual
quota = Cuota
quotas = Cuotas
quotas_lead = Una cuota limita las tareas de los agentes o las llamadas a herramientas de un día.
quota_sentence = { $counts }: como máximo { $limit } al día para { $whom }
quota_is_used = Se agotó la cuota de hoy ({ $quota }). Se renueva a medianoche UTC.
counted_jobs = Tareas
counted_calls = Llamadas a herramientas
per_workspace = todo el espacio de trabajo
per_person = cada persona
per_key = cada clave de API
per_agent = cada agente
field_counts = Qué cuenta
field_per_day = Máximo al día
field_for = Para
field_only_for = Solo para (opcional)
used_today = Uso de hoy: { $count }
set_quota = Definir la cuota
change_quota_set = Definir una cuota
change_quota_remove = Eliminar la cuota { $name }
error_quota_only = Para un solo caso, indica el correo de una persona, el id de una clave o el nombre completo de un agente.
error_month = Escribe el mes así: 2027-01.
caps = Gasto con la clave del servidor
caps_lead = Cada persona puede gastar { $amount } al mes con la clave del servidor, salvo que tenga un límite propio.
field_cap = Límite mensual
everyone = Todos
change_cap_set = Definir un límite para la clave del servidor
private_hosts = Hosts privados
private_hosts_lead = Las direcciones de la red propia se rechazan, salvo estas. Los plugins, proveedores, conexiones, ejecutores y enlaces de todos los espacios de trabajo pueden alcanzarlas.
private_host_allow = Permitir este host
runner_open = { $runner }: permitido
runner_closed = { $runner }: no permitido
cap_is_zero = No puedes gastar con la clave del servidor. El administrador del servidor puede darte un límite, o el espacio de trabajo puede usar una clave propia.
reset_cap = Usar el límite general

## Findings

nav_findings = Hallazgos
findings_lead = Lo que necesita la atención de alguien. Un hallazgo se cierra solo cuando se corrige.
findings_empty_title = Nada necesita atención
findings_empty_text = Una regla de notificación puede avisarte cuando algo la necesite.
the_workspace = este espacio de trabajo
finding_stopped = La actualización de { $name } a { $version } se detuvo y sigue respondiendo la versión instalada. { $cause }
finding_high_risk = El agente { $agent } es de la clase de riesgo alto.
finding_no_owner = El agente { $agent } no tiene equipo responsable.
finding_no_budget = Ningún presupuesto mensual limita lo que este espacio de trabajo gasta en modelos.
finding_nearly_spent = Se gastó el 80 % del presupuesto mensual de { $amount } para { $whose }.
finding_spent = Se agotó el presupuesto mensual de { $amount } para { $whose }, así que se rechazan las llamadas a modelos.
finding_undelivered = La notificación «{ $name }» no llega a { $target }. { $cause }
finding_runner = Un plugin no puede ejecutarse en este servidor. { $cause }
finding_replica_silent = Un servidor con apps o plugins de este espacio de trabajo no responde. Vuelve a iniciarlo o haz que otro se encargue de ellos.
finding_reviewer_missing = El principio de cuatro ojos está activado, pero solo un miembro puede revisar. Nombra a otro administrador o las solicitudes esperarán en vano.

## Notifications

notifications = Notificaciones
notifications_lead = Recibe avisos de aprobaciones, presupuestos, hallazgos y tareas por correo, en un canal de chat o por webhook. Ningún mensaje contiene lo que una tarea leyó o escribió.
add_notification = Añadir regla
field_events = Eventos
field_channel = Canal
field_webhook = Webhook
recipients_hint = Direcciones, separadas por comas.
webhook_hint = Una dirección que recibe cada evento como JSON firmado.
send_test = Enviar una prueba
test_sent = Ya va en camino una prueba.
event_approval = Algo espera aprobación
event_budget = Un presupuesto está agotado o casi
event_finding = Un nuevo hallazgo
event_job_failed = La tarea de un agente falla
event_job_done = La tarea de un agente termina
notice_call = { $who } espera aprobación para llamar a { $function }.
notice_change = { $who } pide aprobación: { $title }
notice_job_done = { $name } terminó una tarea.
notice_job_failed = Una tarea de { $name } falló. { $cause }
notice_test = Esta es una prueba de la notificación «{ $name }».
channels = Canales de chat
channels_lead = Invita a tu app de Slack a un canal y luego vincúlalo aquí. La app se añade en:
field_channel_name = Canal, como #ops
bind_channel = Vincular el canal
add_slack = Añadir Slack
field_bot_token = Token del bot
bot_token_hint = Con los permisos chat:write, channels:read y groups:read.
field_signing_secret = Secreto de firma (opcional)
signing_secret_hint = Hace falta para que una mención inicie un agente.
field_chat_api = Dirección de la API (opcional)
chat_api_hint = Solo para otro chat que tenga la API de Slack.
slack_request_url = URL de solicitud para las menciones: { $url }
change_notification_add = Añadir la notificación «{ $name }»
change_notification_remove = Eliminar la notificación «{ $name }»
change_channel_bind = Vincular el canal { $name }
change_channel_unbind = Desvincular el canal { $name }
error_notification = Elige al menos un evento y, además, un canal, un webhook o hasta { $limit } direcciones de correo.
error_needs_mail_server = Para escribir a { $address } hace falta un servidor de correo. Añade uno en «Conexiones».
error_mail_server = El servidor de correo no lo aceptó ({ $cause }). Revisa su puerto, cifrado y contraseña.
error_channel_unbound = El canal { $name } no está vinculado. Vincúlalo primero.
error_not_in_channel = La app del chat no está en ningún canal llamado { $name }. Invítala e inténtalo de nuevo.
error_no_chat = No hay ninguna conexión de chat. Primero añade Slack en «Conexiones».
error_chat_refused = El chat lo rechazó ({ $code }). Revisa su token y que la app esté invitada al canal.
error_bot_token = Pega el token del bot de la app. Los de Slack empiezan por xoxb-.
error_web_address = Indica una dirección que empiece por https:// o http://.
error_connection_kind = La conexión { $name } es de otro tipo.
error_choose_connection = Indica una de estas conexiones: { $names }
chat_hint_own_provider = Al preguntar, esta conversación va al proveedor propio del espacio de trabajo, en { $url }.
chat_hint_unseen_provider = Al preguntar, esta conversación va al proveedor de modelos que eligió un administrador.
error_records_taken = Otro plugin llena la colección { $name }.
reply_job_failed = No funcionó. Un administrador puede ver el motivo en Countersign, en { $job }.
renew_connection = Reemplazar las credenciales
renew_connection_lead = Las apps y los plugins que tienen esta conexión se reinician.

## The setup assistant

setup_offer_title = Pregunta también por plugins, reglas y gasto
setup_offer_text = El asistente de configuración explica este espacio de trabajo, planea cambios para que los apruebes y redacta reglas a partir de una frase.
setup_offer_privacy = Tu proveedor de modelos verá los nombres y estados de plugins, agentes y ajustes, tus reglas y cuotas, y los hallazgos abiertos. Nunca ve un secreto, el valor de un ajuste ni lo que una tarea leyó o escribió.
turn_on_setup = Activar el asistente de configuración
error_setup_off = El asistente de configuración no está activado: hay que instalarlo y concederle leer la configuración.
setup_needs_person = Ninguna persona inició esta tarea. La configuración y los planes son solo para quien usa el asistente en persona.
change_setup_read = { $name } leyó la configuración
tool_setup_overview = Ver qué hay configurado
tool_setup_why = Averiguar por qué se denegó una tarea
tool_setup_starters = Listar los agentes para empezar
tool_setup_functions = Buscar funciones y sus argumentos
tool_setup_check = Comprobar la condición de una regla
tool_setup_rule = Redactar una regla
tool_setup_plan = Planear cambios
command_install = Planear la instalación de un plugin
command_budget = Planear un presupuesto mensual
form_in_console = En la consola, esto abre un formulario.
your_setup = Tu configuración
what_is_set_up = Qué hay configurado
next_steps = Próximos pasos
part_needs = Se omite: necesita el permiso { $permission }.
setup_plugin =
    { $count ->
        [one] { $name } { $version } con una función
       *[other] { $name } { $version } con { $count } funciones
    }
setup_settings = sus ajustes: { $names }
setup_does_not_start = no arranca
setup_owner = a cargo de { $owner }
setup_runner_ready = El ejecutor integrado puede ejecutar apps y plugins.
setup_four_eyes_on = El principio de cuatro ojos está activado.
setup_four_eyes_off = El principio de cuatro ojos está desactivado.
setup_rule = Regla { $number }: { $rule }
setup_functions = { $count } funciones
setup_limits = Presupuesto y cuotas
setup_checks = Comprobaciones
setup_check = { $about } — { $answer }
setup_on_hub = Aún sin instalar del hub
setup_blocked = { $name } intentó acceder a un host no aprobado y se le bloqueó.
setup_undelivered = La notificación «{ $name }» no se puede entregar.
risk_allows_all = La regla { $number } permite llamadas destructivas sin preguntar.
risk_unconfined = Las apps y los plugins se ejecutan sin aislamiento.
check_model = El asistente tiene un modelo
check_budget = Hay un presupuesto mensual
check_plugin = Hay un plugin con herramientas instalado
check_notified = Alguien recibe aviso de las aprobaciones
check_shadow = Ninguna regla espera en modo sombra
check_four_eyes = Relajar algo requiere un segundo administrador
next_findings =
    { $count ->
        [one] Resuelve el hallazgo abierto
       *[other] Resuelve los { $count } hallazgos abiertos
    }
next_model = Guarda una clave para que el asistente y los agentes tengan un modelo
next_budget = Fija un presupuesto mensual
next_plugin = Instala un primer plugin del hub
next_notified = Haz que se avise a alguien cuando algo espere aprobación
next_shadow = Revisa la simulación de cada regla en modo sombra y actívala o quítala
next_four_eyes = Activa el principio de cuatro ojos
why_step = { $function } — { $what }
why_refused = denegada. { $reason }
why_denied = rechazada por { $who }. Por qué se preguntó: { $reason }
why_waiting = espera aprobación. Por qué se pregunta: { $reason }
why_unanswered = nadie respondió a tiempo. Por qué se preguntó: { $reason }
why_failed = el plugin respondió con un error, que se ve en la página de la tarea.
why_not_sent = no se pudo conectar con el plugin.
why_unknown = el plugin recibió la llamada y nunca respondió.
why_hook = El plugin de política { $plugin } se opuso; sus palabras están en la página de la tarea.
why_see_page = Falló. La página de la tarea dice por qué.
why_nothing = Ninguna de sus últimas llamadas se denegó, se rechazó ni falló.
starter_ready = Listo para empezar
starter_install = Instala { $source }
starter_configure = Dale a { $name } los ajustes, secretos y conexiones que necesita
starter_grant = Concede a { $name } lo que pide
condition_is_valid = Las reglas pueden expresar esto.
field_sentence = La regla en una frase
draft_rule = Redactar la regla
plan = Plan
review_plan = Revisar el plan
plan_needs_approval = Un plan no cambia nada hasta que alguien lo aprueba.
plan_examples = Ejemplos con los que se probó la regla
plan_replay = Si hubiera estado activa la semana pasada
example_matches = Coincide
example_does_not_match = No coincide
plan_grants_nothing = { $name } pide concesiones que un plan no puede dar, así que su instalación se detiene. Un administrador lo instala en «Plugins» o con: { $command }
error_in_step = Paso { $number }: { $problem }
error_plan_summary = Di en una frase para qué es el plan.
error_plan_size = Un plan tiene de 1 a { $limit } cambios y como mucho una simulación, y debe poder mostrarse entero. Divídelo en varios.
error_plan_operation = { $op } no puede ir en un plan; eso lo hace una persona en la consola. Sí pueden: { $all }
error_plan_field = Un plan no puede fijar «{ $field }» en { $op }. Puede fijar: { $all }
error_plan_itself = Un plan no puede tratar del propio asistente de configuración.
error_plan_source = Un plan instala desde hub:NOMBRE o desde una dirección sin parámetros que la persona haya escrito.
error_plan_marketplace = Este origen es un marketplace, y un plan no instala desde ahí.
error_plan_removal = Un plan no quita nada, así que un presupuesto necesita su monthly_usd.
error_plan_loosens = Esto podría relajar la política, algo que un plan nunca hace.
error_plan_keeps_rules = Un plan debe dejar tal cual cada regla activa, no quitar ninguna y conservar su orden.
error_plan_plain_rule = Un plan solo puede añadir una regla simple en modo sombra (mode: shadow), sin preset, origin, after ni switch.
error_rule_covers_nothing = Ninguna función instalada coincide.
error_rules_cannot_say = { $problem } Las reglas solo pueden comprobar los argumentos, la función, quién llama, el origen y la hora. Si la frase exige un juicio, como sobre el tono o el sentido, las reglas no pueden expresarla.
error_examples_needed = Indica los argumentos de al menos una llamada en must_match y de otra en must_not_match.
error_example_missed = La condición es falsa para { $example }, con el que debe coincidir. Debe ser verdadera para las llamadas a las que se aplica.
error_example_hit = La condición es verdadera para { $example }, o falla con él, y no debe coincidir. Protege los argumentos opcionales con has().
error_plan_policy_first = Pon este paso antes de los demás cambios del plan en la política.
setup_no_engine = No hay ningún ejecutor de Docker.
setup_engines = Ejecutores de Docker: { $names }

## Compose files and recipes

compose_no_services = Esto no es un archivo de Compose: no tiene «services».
compose_no_port = No indica ningún puerto en el que sirva una página web. Indica el servicio y el puerto que se abre.
compose_unsupported = «{ $key }» no se admite. Quítalo o escribe lo que representa en el propio archivo.
compose_invalid = «{ $text }» no se puede usar aquí.
compose_image = Necesita el nombre de una imagen, y «{ $text }» no lo es.
compose_needs_file = Necesita el archivo { $file }. Indica su texto en «content» de ese montaje.
compose_asks_for_host = Pide acceso a la propia máquina, lo que solo puede permitir un administrador del servidor: { $what }
compose_missing = Su receta necesita valores para { $names }. Añádelos en el editor de recetas, bajo [containers.variables].
recipe_one_address = Una app tiene una sola dirección, así que estas partes no son accesibles desde fuera: { $others }
recipe_program_or_containers = Una receta tiene [program] o bien [containers].
error_recipe_built_in = Una receta incluida no se puede quitar.
error_recipe_no_compose = Esta receta funciona sin Docker, en el ejecutor integrado.
error_template_index = Esto no es el índice de plantillas de Coolify, el archivo JSON service-templates-latest.json ({ $cause }).
error_one_word = Escribe una palabra con letras, cifras, puntos y guiones.
change_recipe_save = Guardar la receta { $name }
change_recipe_remove = Quitar la receta { $name }
change_source_add = Añadir { $name } al catálogo
change_source_remove = Quitar { $name } del catálogo
field_parts = Descarga y ejecuta
field_host_access = Acceso a la máquina
field_recipes = Recetas
field_uses = Puede usar
outside_mail = Un servidor de correo
outside_storage = Almacenamiento S3
outside_domain = Un dominio con HTTPS
about_outside_services = Cómo configurarlos
add_your_own = Añadir una propia
own_lead = Trae una app que no esté en el catálogo. Nadie las ha revisado, así que añade solo aquello en lo que confíes.
from_a_link = Desde un enlace
link_hint = Un repositorio, un Space de Hugging Face o una página con instrucciones.
read_link = Leer el enlace
from_compose = Desde un archivo de Compose
field_compose = Archivo de Compose
compose_hint = Sus puertos, redes y reglas de reinicio se sustituyen por los nuestros. Las carpetas junto a él pasan a ser los datos de la app.
field_service = Servicio que se abre
field_port = Su puerto
permit_host = Darle lo que pide de la máquina. Podría entonces controlar todo el servidor.
add_recipe = Añadir la receta
sources_panel = Plantillas de Coolify
field_index = Dirección o texto del índice
index_hint = El archivo service-templates-latest.json del repositorio de Coolify.
add_source = Añadir las plantillas
source_counts = { $imported } importadas, { $refused } rechazadas
edit_recipe = Editar la receta
field_recipe = Receta
recipe_hint = Guardar no cambia ninguna app en marcha. A las que vienen de esta receta se les ofrece una actualización.
remove_recipe = Quitar la receta de este espacio
compose_nested_folders = Dos servicios comparten archivos mediante { $inner }, que está dentro de { $outer }. Dales un volumen con nombre en su lugar.
recipe_keeps_nothing = No indica un lugar para sus datos, así que lo guardado en ella puede perderse en cada reinicio y no está en ninguna copia.

## Links

tool_link_read = Leer un enlace
tool_link_allow = Permitir un enlace
error_link_not_typed = La persona no escribió este enlace, así que no se ha abierto. Si lo necesita, pregúntale con link_allow.
link_no_recipe = No se encontró allí ningún archivo de Compose, orden de Docker, Dockerfile ni paquete con orden de inicio.
change_link = Leer un enlace que no has escrito
effect_link = El servidor abrirá esta dirección. Quien gestiona ese sitio la ve entera.
button_link = Leerlo

## Docker runners

runner_needs_docker = Esto necesita Docker. Instálalo en el servidor (docs.docker.com/engine/install) o añade una máquina que lo tenga en Ajustes, Ejecutores.
runner_docker_closed = Docker en este servidor no deja entrar a Countersign ({ $cause }). Inícialo y añade el usuario del servidor al grupo docker.
runner_needs_compose = El servidor necesita la línea de órdenes de Docker con Compose 2.24 o posterior (docs.docker.com/compose/install).
problem_engine_silent = Docker en «{ $name }» no responde: { $cause }
problem_docker = Docker dice: { $said }
error_runner_address = Indica una dirección como { $example }.
error_runner_public = Con TLS, los puertos de las apps quedarían abiertos a internet en esa máquina. Usa SSH.
error_runner_certificates = Indica el texto de ca.pem, cert.pem y key.pem, en ese orden.
error_in_use_by = La app { $name } todavía lo usa.
error_other_runner = Su receta ha cambiado entre Docker y el ejecutor integrado, así que sus datos no se conservarían. Iníciala como app nueva.
runner_added = Añadir el ejecutor { $name }
runner_removed = Quitar el ejecutor { $name }
engines_lead = Docker ejecuta las recetas que el ejecutor integrado no puede. Un motor en este servidor se detecta solo.
this_server = Este servidor
authorise_key = Añade esta línea a ~/.ssh/authorized_keys de ese usuario:
add_ssh_runner = Añadir una máquina por SSH
add_tls_runner = Añadir una máquina por TLS
tls_runner_lead = Solo para una red privada de confianza: cualquiera en ella puede llegar directamente al puerto de una app.
field_certificates = Certificados y clave
finding_runner_silent = Docker en «{ $name }» no responde, así que sus apps están caídas.

## Backups and updates

tool_app_backup = Hacer copia de una app
tool_app_restore = Restaurar una app
tool_app_update = Actualizar una app
tool_backup_list = Ver las copias de una app
change_backup = Hacer copia de { $name }
change_restore = Restaurar { $name }
change_restore_new = Restaurar { $name } como { $new }
change_update = Actualizar { $name }
change_settings = Cambiar los ajustes de { $name }
change_backup_place = Elegir adónde van las copias
change_kit = Descargar el kit de recuperación
effect_backup = Se copia y se comprueba todo lo que hay en la app. Al final se pausa un momento.
effect_restore = La app vuelve a como estaba en esta copia. Antes se hace una copia de lo que contiene ahora.
effect_update = Primero se hace una copia, y la app se pausa mientras se prueba la nueva versión. Si no arranca, todo queda como estaba.
button_backup = Hacer la copia
button_restore = Restaurarla
button_update = Actualizarla
tick_restore = Entiendo que se perderán los cambios posteriores a la copia.
tick_own_login = Para abrirla a cualquiera: he configurado el acceso propio de la app y nada más la protegerá.
step_open_backup = Abriendo la copia
step_fetch_version = Descargando la versión { $version }
step_back_up = Copiando sus datos
step_pause = Pausando la app
step_verify = Comprobando la copia
step_unpack = Extrayendo la copia junto a los datos actuales
step_try_version = Probando la versión { $version } con esa copia
step_left_over = Su máquina no responde, así que sus datos quedan allí como restos
state_paused = En pausa
problem_update = No se aplicó la versión { $new }, y la app sigue en la { $old } con sus datos. { $cause }
problem_restore = No se restauró nada y la app sigue como estaba. { $cause }
problem_volume_dropped = La nueva versión no tiene sitio para los datos de «{ $name }».
problem_no_room = Falta espacio en el disco: se necesitan { $needed } y hay { $free } libres.
problem_disk = No se pudo leer o escribir un archivo: { $cause }
problem_storage_refused = El servicio de almacenamiento lo rechaza ({ $code }). Revisa el bucket y las claves en Conexiones.
problem_read_back = Lo escrito en el lugar de las copias no se leyó igual. Ese almacenamiento puede estar fallando.
problem_place_missing = El lugar de las copias, { $place }, no está. Si es un disco, vuelve a conectarlo.
problem_backup_damaged = Las copias están dañadas o no se pueden leer: { $cause }
problem_backup_partial = No se pudieron leer algunos archivos de la app, así que esto no es una copia.
error_no_backup = No existe esa copia.
error_app_busy = Ya se está haciendo algo con { $name }. Inténtalo de nuevo cuando termine.
error_never_ran = { $name } nunca se ha ejecutado, así que aún no tiene datos.
error_up_to_date = { $name } ya tiene la versión del catálogo.
error_backups_kept = Conserva entre 1 y { $limit } copias.
error_backup_folder = Indica la ruta completa de una carpeta que exista en el servidor, fuera de su carpeta de datos.
error_one_place = Elige una conexión o una carpeta, no ambas.
error_holds_backups = Las copias van allí. Elige antes otro lugar para ellas.
error_endpoint = Indica la dirección del servicio sin bucket ni ruta, como https://s3.eu-central-1.amazonaws.com.
backup_asked = a petición
backup_scheduled = programada
backup_before_restore = antes de restaurar
backup_before_update = antes de actualizar
backup_label = { $time } · { $reason }
backups = Copias de seguridad
no_backup_yet = Ninguna todavía
backups_empty = Aún no hay ninguna copia. De una app conservada se hace una cada noche.
the_latest_backup = La más reciente
go_back_panel = Volver a una copia
restore_new = Restaurar como app nueva
restore_new_lead = Mira un estado anterior sin cambiar esta app.
field_backup = Copia
field_last_backup = Última copia
field_backups = Hacer copias
field_backups_kept = Copias que conservar
field_backup_place = Las copias van a
field_auto_update = Actualizaciones automáticas
field_status_page = Página de estado pública
status_page_hint = Cualquiera con su dirección ve el nombre de la app y si estuvo disponible.
auto_update_hint = De noche, tras una copia. Si no arranca, se deshace.
every_hour = Cada hora
every_day = Cada noche
every_week = Cada semana
only_when_asked = Solo a petición
general = General
generated_values = Valores generados
app_connections_lead = La app recibe la clave de la conexión y se reinicia.
give_connection = Dársela a la app
take_connection_back = Retirarla
place_server = La carpeta de datos del servidor
place_panel = Adónde van las copias
place_lead = Las copias van cifradas. Elige un lugar que sobreviva a este servidor: almacenamiento en un servicio externo u otro disco.
field_storage = Almacenamiento
on_this_server = En este servidor
field_backup_folder = Carpeta del servidor
backup_folder_hint = Por ejemplo, /mnt/backup. Déjalo vacío para usar la carpeta de datos del servidor.
add_storage = Añadir almacenamiento S3
field_endpoint = Punto de conexión
field_bucket = Bucket
field_key_id = ID de la clave de acceso
field_secret_key = Clave secreta
field_region = Región
kit_panel = Kit de recuperación
kit_explained = Si se pierde este servidor, solo este archivo abre las copias. Guárdalo en otro sitio, como un gestor de contraseñas o en papel.
kit_fetched = Descargado
kit_lead = Kit de recuperación de Countersign. Quien lo tenga puede leer todas las copias. Instala restic 0.14 o posterior y carga este archivo con: . ./countersign-recovery-kit.txt
kit_commands = $BACKUPS es el último lugar de arriba; para uno anterior, usa sus líneas. Cada app tiene allí una carpeta, también las posteriores. Estas órdenes extraen la última copia de cada una:
finding_kit = No se ha descargado el kit de recuperación. Sin él, las copias no se pueden leer si se pierde este servidor.
finding_shared_disk = Las copias están en el mismo disco que los datos, así que se perderían juntos.
finding_low_space = El disco del servidor está casi lleno.
finding_low_backup_space = El disco de las copias está casi lleno.
finding_backup_failed = La última copia de { $name } falló. { $cause }
status_up = Disponible
status_down = No disponible
uptime_summary = Disponible en el { $percent } % de las comprobaciones de los últimos { $days } días.
not_checked = Sin comprobar
finding_backup_overdue = { $name } no tiene una copia reciente.
app_events = Eventos
field_event_source = Envía eventos como
app_events_hint = La app recibe la dirección y el secreto de esta fuente, y se reinicia. Sus eventos pueden iniciar agentes.
no_event_source = No envía ninguno

## Leftovers

tool_leftover_list = Buscar restos
tool_leftover_remove = Quitar un resto
leftovers = Restos
leftovers_lead = Lo que las apps quitadas han dejado en tu almacenamiento y tus máquinas. Solo aparece lo que creó este espacio.
leftovers_empty = No queda ningún resto.
leftover_backups = Copias de { $name }, en: { $place }
leftover_volume = Los datos «{ $name }» en { $place }
leftover_container = El programa «{ $name }» en { $place }
field_leftover = Resto
change_leftover = Quitar un resto
effect_leftover = Ya no pertenece a ninguna app y se borrará. No se puede deshacer.
button_leftover = Quitar el resto
tick_leftover = Entiendo que se borrará para siempre.
problem_replica_down = El servidor en el que se ejecuta no responde.
call_misplaced = Los plugins del espacio de trabajo acaban de pasar a otro servidor. No se envió nada; inténtalo de nuevo.
step_await_replica = Esperando al servidor en el que se ejecuta, que no responde

## The manual

manual_lead = El asistente responde a partir de estas mismas páginas, que están en inglés.
manual_no_match = El manual no dice nada sobre eso. Está en inglés, así que prueba con palabras en inglés.
field_question = Tu pregunta
api_reference = Referencia de la API
api_reference_lead = Todas las operaciones, tal como se usan en la API y en la línea de comandos.
tab_api = API
command_line = Línea de comandos
field_permission = Permiso
field_credentials = Credenciales
field_output = Salida
server_admin = Administrador del servidor
credentials_any = Cualquiera, también claves de API
credentials_person = La sesión o el token de una persona
credentials_consent = Una sesión o un token que pueda aprobar
required = obligatorio
optional = opcional

## Errors

error_internal = Algo falló en el servidor. Inténtalo de nuevo; si se repite, el motivo estará en el log del servidor.
error_unauthenticated = Inicia sesión o envía un token válido como «Authorization: Bearer».
error_permission = Para esto necesitas el permiso { $permission }. Puede dártelo un propietario del espacio de trabajo.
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
error_command_argument = Añade tras /{ $command } de qué se trata, por ejemplo un nombre.
error_no_model = El asistente no está configurado en este servidor. Los comandos rápidos funcionan sin él, por ejemplo /find calendario.
error_message_empty = Primero escribe algo.
error_message_long = El mensaje tiene { $length } caracteres y el límite es { $limit }. Acórtalo y envíalo de nuevo.
error_message_has_key = Parece que el mensaje contiene una clave, así que no se guardó ni se envió. Las claves van en los ajustes.
error_too_many_messages = Son demasiados mensajes en poco tiempo. Inténtalo de nuevo en { $wait }.
error_nothing_to_retry = No hay nada que reintentar.
error_consent = Solo tú puedes hacer esto: en la consola o con un token personal que pueda aprobar.
error_stale = No se hizo nada porque hubo cambios desde que se mostró esto. Vuelve a pedirlo.
error_not_for_keys = Una clave de API no puede hacer esto. Tiene que hacerlo una persona.
error_server_admin = Solo un administrador del servidor puede hacer esto.
error_account_gone = Esa cuenta ya no existe.
error_note_long = El texto supera el límite de { $limit } caracteres.
error_day = Indica una fecha como 2027-01-31.
error_days = Indica entre 1 y { $limit } días, u omite el dato.
error_personal_workspace = Eso es solo para equipos, y este es tu espacio de trabajo personal.
error_no_member = { $email } no es miembro de este espacio de trabajo.
error_already_member = { $email } ya es miembro.
error_owners_only = Solo un propietario puede nombrar, modificar o quitar a un propietario.
error_owner_has_all = Un propietario siempre tiene todos los permisos.
error_last_owner = Un equipo necesita un propietario. Primero dale ese rol a otra persona.
error_no_invitation = No hay ninguna invitación pendiente para { $email }.
error_invitation_link = Esta invitación ya no funciona: se usó, caducó o se revocó. Pide una nueva.
error_invitation_for_other = Esta invitación es para { $email }. Inicia sesión con esa dirección.
error_reset_link = Este enlace ya no funciona. Pide uno nuevo en la página de inicio de sesión.
error_no_credential = Ese token o esa clave no existe.
error_too_many_credentials = Una persona puede tener { $limit } tokens y claves como máximo. Primero revoca algunos.
error_team_has_apps = El equipo aún tiene apps, como { $name }. Elimínalas primero.
error_account_has_apps = Tu espacio de trabajo personal aún tiene apps, como { $name }. Elimínalas primero.
error_sole_owner = Solo tú tienes el rol de propietario en { $team }. Primero dale ese rol a otra persona o elimina el equipo.
error_last_server_admin = Solo tú administras este servidor y otras personas aún lo usan. Primero añade otro administrador con: countersign admin add-user EMAIL --server-admin
error_no_change = Esa solicitud no existe.
error_not_requester = Solo quien hizo una solicitud puede retirarla. Lo que sí puedes hacer es rechazarla.
error_change_moved = No se aplicó nada porque esta solicitud haría ahora algo distinto de lo que viste. Vuelve a leerla.
error_target_replaced = La app a la que se refería esto ya no existe y ahora otra tiene su nombre.
error_too_many_requests = Ya tienes { $limit } solicitudes pendientes. Retira algunas o espera a que una persona decida.
error_reason_needed = Esto relaja una restricción, así que necesita un motivo.
error_own_request = Tú hiciste esta solicitud, así que debe aprobarla otro administrador.
error_one_reviewer = El principio de cuatro ojos necesita dos miembros que puedan revisar cambios.
error_invite_reviewer = Con el principio de cuatro ojos activado, invita a la persona como miembro. Después, un segundo administrador puede aprobar un rol superior.
error_private_address = { $host } es una dirección privada. Un administrador del servidor puede permitirla en Servidor o en COUNTERSIGN_ALLOW_HOSTS.
error_unreachable = No se puede conectar con { $host }: { $cause }
error_key_needed = La pasarela necesita una clave de API, y esto es un token personal. Crea una clave en «Plugins», sección «Conectar».
error_no_plugin = Aquí no hay ningún plugin llamado { $name }.
error_no_package = Ese contenido ya no está guardado. Vuelve a inspeccionar el origen.
error_no_call = Esa llamada retenida no existe.
error_no_rule = La regla { $number } no existe.
error_no_version = Esa versión de la política no existe.
error_no_folder = Esa carpeta no existe en el servidor. Indica su ruta completa.
error_folder_reserved = No se pueden compartir las carpetas del sistema ni los datos del propio servidor, ni tampoco una carpeta que los contenga.
error_folder_nested = Esta carpeta está dentro de una compartida o contiene una.
error_plugin_installed = Ya hay instalado un plugin llamado { $name }.
error_package_large = Un plugin puede tener hasta { $files } archivos, con { $bytes } bytes en total.
error_measure =
    No se pudieron enumerar las funciones del servidor { $server }. { $cause }
    { $log }
error_host = «{ $host }» no es un host como api.example.com, db.example.com:5432 o *.example.com.
error_setting = { $name } debe ser { $wanted }.
error_secret_length = Un secreto no puede estar vacío ni superar los { $limit } bytes.
error_requirement = requirements.txt solo puede nombrar paquetes, versiones, marcadores y hashes, y contiene «{ $text }».
error_allowance = Una regla exige preguntar por esta llamada, así que cada una necesita su propia aprobación.
error_policy_moved = La política cambió desde que se preparó esto, así que no se puede guardar. Empieza de nuevo con la política actual.
error_in_rule = Regla { $number }: { $problem }
error_yaml = No se puede usar el YAML: { $cause }
error_no_leftover = No existe ese resto.
error_being_restored = Se está creando una app nueva a partir de estas copias. Inténtalo de nuevo cuando termine.
error_private_host = Indica un solo host, como nas.local o 192.168.1.20:11434.
error_amount = Escribe un importe en dólares como 1000 o 12,50. No separes los miles: 1.000 y 1,000 también podrían ser un dólar.
error_alias_without_key = El alias de modelo { $alias } necesita una clave de OpenRouter. Un administrador puede guardarla en Ajustes, IA.
error_remove_secret_first = { $name } forma parte de la política y el principio de cuatro ojos está activado. Quita primero el secreto, con la aprobación de un segundo administrador.
error_plan_empty = Un plan necesita al menos un cambio.
error_not_json = Esto no es un JSON válido, en la línea { $line }, columna { $column }. Los nombres y los textos llevan comillas dobles.
error_no_lock = Esta receta no es para el procesador de este servidor: no tiene { $file }.
error_conda_lock = Cada línea de { $file } debe ser PLATAFORMA/ARCHIVO#SHA256, y una es «{ $text }».
error_no_allowance = Eso ya no está permitido durante una hora.
error_no_backup_yet = Esta app aún no tiene ninguna copia.
error_no_repository = Las copias de la app no están en este lugar: { $place }. Vuelve a ponerlas allí o elige una copia de otro lugar.
error_leftover_in_use = El programa «{ $name }» aún usa estos datos. Elimínalo primero.
error_folder_closed = El servidor no puede escribir en { $folder }. Asigna la carpeta al usuario del servidor, cuyo número es { $user }, por ejemplo con chown.
error_conda_channels = En el servidor, el channel_alias de micromamba debe ser una dirección que no requiera iniciar sesión.
error_no_password = Escribe la nueva contraseña, el nuevo token o la nueva clave.
error_no_user_in_chat = Una conexión de chat solo tiene un token. Omite el usuario.
error_user_in_host = Con otro usuario, el plugin { $name } accedería a otro host. Añade una conexión nueva y asígnasela.
