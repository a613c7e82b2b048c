#include "window/fields.h"

enum { LONGEST_SHORT_NAME = 16, TALLEST = 130, DEFAULT_METRIC = 0 };

static const Parameter *parameter_at(const Fields *fields, guint index) {
    return fields->parameters->pdata[index];
}

static GtkWidget *entry_at(const Fields *fields, guint index) {
    return g_hash_table_lookup(fields->entries, parameter_at(fields, index)->name);
}

static const char *typed_at(const Fields *fields, guint index) {
    return gtk_editable_get_text(GTK_EDITABLE(entry_at(fields, index)));
}

bool fields_make_sweep(const Fields *fields) {
    for (guint i = 0; i < fields->parameters->len; i++)
        if (parameter_is_swept(parameter_at(fields, i), typed_at(fields, i))) return true;
    return false;
}

/* NULL for the simulation's own choice. */
static const char *chosen_metric(const Fields *fields) {
    GtkStringObject *item = gtk_drop_down_get_selected_item(fields->metric);
    if (!item || gtk_drop_down_get_selected(fields->metric) == DEFAULT_METRIC) return NULL;
    return gtk_string_object_get_string(item);
}

GStrv fields_options(const Fields *fields, GError **error) {
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    for (guint i = 0; i < fields->parameters->len; i++)
        if (!parameter_add_option(parameter_at(fields, i), typed_at(fields, i), options, error))
            return NULL;
    if (fields_make_sweep(fields) && chosen_metric(fields))
        g_strv_builder_add_many(options, "--metric", chosen_metric(fields), NULL);
    return g_strv_builder_end(options);
}

static void ask_to_run(GtkWidget *widget) { gtk_widget_activate_action(widget, "win.run", NULL); }

void fields_set_metrics(Fields *fields, char *const *names) {
    g_autofree char *chosen = g_strdup(chosen_metric(fields));
    const char *standard[] = {SAY("tempo de resposta (padrão)", "response time (default)"), NULL};
    g_autoptr(GtkStringList) list = gtk_string_list_new(standard);
    gtk_string_list_splice(list, DEFAULT_METRIC + 1, 0, (const char *const *)names);
    g_signal_handlers_block_by_func(fields->metric, ask_to_run, NULL);
    gtk_drop_down_set_model(fields->metric, G_LIST_MODEL(list));
    for (guint i = 0; names[i]; i++)
        if (g_strcmp0(names[i], chosen) == 0) gtk_drop_down_set_selected(fields->metric, i + 1);
    g_signal_handlers_unblock_by_func(fields->metric, ask_to_run, NULL);
}

static void show_hint_or_metric(Fields *fields) {
    bool sweeps = fields_make_sweep(fields);
    gtk_widget_set_visible(fields->hint, !sweeps);
    gtk_widget_set_visible(fields->metric_row, sweeps);
}

static GtkWidget *caption_new(const char *text) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(label, "caption");
    return label;
}

static GtkWidget *add_field(Fields *fields, const char *name, int position) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 12, NULL);
    gtk_widget_set_tooltip_text(entry, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    g_signal_connect(entry, "activate", G_CALLBACK(ask_to_run), NULL);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(show_hint_or_metric), fields);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(box), caption_new(name));
    gtk_box_append(GTK_BOX(box), entry);
    gtk_flow_box_insert(fields->boxes, box, position);
    gtk_widget_set_focusable(gtk_widget_get_parent(box), FALSE);
    return entry;
}

/* A fixed count, since a scrolled box that flows would ask for the height of its narrowest form. */
static void set_columns(Fields *fields) {
    guint columns = 5;
    for (guint i = 0; i < fields->parameters->len; i++)
        if (g_utf8_strlen(parameter_at(fields, i)->name, -1) > LONGEST_SHORT_NAME) columns = 4;
    gtk_flow_box_set_min_children_per_line(fields->boxes, columns);
    gtk_flow_box_set_max_children_per_line(fields->boxes, columns);
}

/* The fields that stay are not rebuilt, since one of them may have the keyboard. */
void fields_set_parameters(Fields *fields, GPtrArray *parameters) {
    g_autoptr(GPtrArray) former = fields->parameters; /* owns the keys of `gone` */
    g_autoptr(GHashTable) gone = fields->entries;
    fields->parameters = parameters;
    fields->entries = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *parameter = parameter_at(fields, i);
        void *entry = NULL;
        if (gone) g_hash_table_steal_extended(gone, parameter->name, NULL, &entry);
        if (!entry) entry = add_field(fields, parameter->name, (int)i);
        gtk_entry_set_placeholder_text(
            entry, *parameter->standard ? parameter->standard : SAY("do programa", "as written"));
        g_hash_table_insert(fields->entries, parameter->name, entry);
    }
    g_autoptr(GList) unused = gone ? g_hash_table_get_values(gone) : NULL;
    for (GList *entry = unused; entry; entry = entry->next)
        gtk_flow_box_remove(fields->boxes, gtk_widget_get_parent(entry->data));
    set_columns(fields);
    show_hint_or_metric(fields);
}

void fields_reset(Fields *fields) {
    fields_set_parameters(fields, g_ptr_array_new());
    fields_set_parameters(fields, parameters_read("", ""));
    fields_set_metrics(fields, (char *[]){NULL});
}

void fields_focus(Fields *fields) { gtk_widget_grab_focus(entry_at(fields, 0)); }

static GtkWidget *metric_row_new(Fields *fields) {
    fields->metric = GTK_DROP_DOWN(gtk_drop_down_new(
        NULL, gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string")));
    gtk_drop_down_set_enable_search(fields->metric, TRUE);
    g_signal_connect(fields->metric, "notify::selected", G_CALLBACK(ask_to_run), NULL);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_box_append(GTK_BOX(row), caption_new(SAY("Métrica do gráfico", "Metric to plot")));
    gtk_box_append(GTK_BOX(row), GTK_WIDGET(fields->metric));
    return row;
}

static void fields_free(void *data) {
    Fields *fields = data;
    g_ptr_array_unref(fields->parameters);
    g_hash_table_unref(fields->entries);
    g_free(fields);
}

Fields *fields_new(void) {
    Fields *fields = g_new0(Fields, 1);
    fields->boxes = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                 "homogeneous", TRUE, NULL);
    fields->hint = caption_new(
        SAY("Uma lista (2, 3, 4) ou faixa (0.1:0.9:0.1) num campo compara cenários num gráfico.",
            "A list (2, 3, 4) or a range (0.1:0.9:0.1) in a field compares scenarios in a plot."));
    gtk_widget_add_css_class(fields->hint, "dim-label");
    fields->metric_row = metric_row_new(fields);

    fields->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_widget_add_css_class(fields->widget, "fields");
    gtk_box_append(GTK_BOX(fields->widget),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", fields->boxes,
                                "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
                                TRUE, "max-content-height", TALLEST, NULL));
    gtk_box_append(GTK_BOX(fields->widget), fields->hint);
    gtk_box_append(GTK_BOX(fields->widget), fields->metric_row);
    g_object_set_data_full(G_OBJECT(fields->widget), "owner", fields, fields_free);
    fields_reset(fields);
    return fields;
}
