// The server answers for this module with the package's own file, which a browser cannot import by its bare name.
export * from 'marked';
